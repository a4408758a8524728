import { readFileSync } from "node:fs";
import { Ajv } from "ajv";
import addFormats from "ajv-formats";
import { cached } from "../cache.ts";

// GitHub's own OpenAPI description, as the judge of the mock and of what Laneway sends to it.

const description = JSON.parse(readFileSync(cached("openapi/api.github.com.json"), "utf8"), (_key, value) =>
  // Ajv takes `nullable` only beside a type, and not beside a list of values that lacks null.
  value?.nullable === true && (!value.type || value.enum)
    ? { anyOf: [{ ...value, nullable: undefined }, { type: "null" }] }
    : value,
);

function validator(options: object) {
  const ajv = addFormats(new Ajv({ strict: false, validateSchema: false, logger: false, ...options }));
  ajv.addSchema({ components: description.components }, "github");
  const compiled = new Map();
  return (schema: object, value: unknown, what: string) => {
    if (!compiled.has(schema))
      compiled.set(schema, ajv.compile(JSON.parse(JSON.stringify(schema).replaceAll('"#/', '"github#/'))));
    const validate = compiled.get(schema);
    if (!validate(value)) throw new Error(`${what}: ${ajv.errorsText(validate.errors)}`);
  };
}
const checkJson = validator({});
const checkText = validator({ coerceTypes: true });

function resolve(node) {
  return node?.$ref
    ? resolve(
        node.$ref
          .split("/")
          .slice(1)
          .reduce((at, key) => at[key], description),
      )
    : node;
}

function operationOf(route: string) {
  const [method, path] = route.split(" ");
  const operation = description.paths[path!]?.[method!.toLowerCase()];
  if (!operation) throw new Error(`GitHub has no ${route}`);
  return operation;
}

/** Stricter than the description in one way: GitHub ignores a name that it does not know, which hides a mistake. */
export function checkRequest(route: string, parameters: Record<string, string>, body?: object) {
  const operation = operationOf(route);
  const declared = (operation.parameters ?? []).map(resolve);
  for (const [name, value] of Object.entries(parameters)) {
    const parameter = declared.find((each) => each.name === name);
    if (!parameter) throw new Error(`${route} has no parameter ${name}`);
    checkText(parameter.schema, value, `${name} of ${route}`);
  }
  if (body === undefined && !operation.requestBody?.required) return;
  const { schema } = operation.requestBody.content["application/json"];
  checkJson(schema, body, `the body of ${route}`);
  const stray = Object.keys(body!).find((key) => !(key in resolve(schema).properties));
  if (stray) throw new Error(`${route} takes no ${stray}`);
}

const BLANKS = { "date-time": "2026-01-01T00:00:00Z", uri: "https://example.com/", email: "a@example.com" };

/** `given`, with some value for whatever else the schema requires. */
function filled(node, given) {
  const schema = resolve(node);
  const forms = schema.oneOf ?? schema.anyOf;
  if (given === null || (given === undefined && (schema.nullable || forms?.at(-1).type === "null"))) return null;
  if (schema.allOf) return schema.allOf.reduce((value, part) => filled(part, value), given);
  if (forms && !schema.properties) {
    const fits = (form) => (resolve(form).type ?? "object") === (Array.isArray(given) ? "array" : typeof given);
    const keys = Object.keys(given ?? {})
      .toSorted()
      .join();
    const isExact = (form) => resolve(form).required?.toSorted().join() === keys;
    return filled(forms.find(isExact) ?? forms.find(fits) ?? forms[0], given);
  }
  if (schema.type === "array") return (given ?? []).map((item) => filled(schema.items, item));
  if (schema.type !== "object")
    return (
      given ??
      schema.enum?.[0] ??
      { integer: 1, number: 1, boolean: false }[schema.type] ??
      BLANKS[schema.format] ??
      "x"
    );
  const keys = new Set([...(schema.required ?? []), ...Object.keys(given ?? {})]);
  const known = [...keys].filter((key) => schema.properties?.[key]);
  return { ...given, ...Object.fromEntries(known.map((key) => [key, filled(schema.properties[key], given?.[key])])) };
}

/** A whole reply that holds `given`. It throws unless the description allows that reply with that status. */
export function validReply(route: string, status: number, given: unknown) {
  const response = resolve(operationOf(route).responses[status]);
  if (!response) throw new Error(`${route} never answers ${status}`);
  const { schema } = response.content["application/json"];
  const reply = filled(schema, given);
  checkJson(schema, reply, `the reply to ${route}`);
  return reply;
}
