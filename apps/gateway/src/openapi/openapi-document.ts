import {
  collectionSchema,
  identitySchema,
  laneReportSchema,
  newTokenSchema,
  PATH_PARAMETER,
  problemDocumentSchema,
  reasonReportSchema,
  ROUTES,
  runPlanSchema,
  runReportSchema,
  taskDetailSchema,
  taskReportSchema,
  timeReportSchema,
  tokenReportSchema,
  type Route,
} from "@laneway/api";
import { lessonSchema, withSharedFallbacks, writtenPlanSchema, previewSchema, runEventSchema } from "@laneway/domain";
import { z } from "zod";
import manifest from "../../../../package.json" with { type: "json" };

type JsonSchema = z.core.JSONSchema.BaseSchema;

/** The names that code generators give to their types. Any other reply is named after its route. */
const NAMED = {
  Collection: collectionSchema,
  Identity: identitySchema,
  Lane: laneReportSchema,
  Lesson: lessonSchema,
  NewToken: newTokenSchema,
  Preview: previewSchema,
  Problem: problemDocumentSchema,
  Reason: reasonReportSchema,
  Run: runReportSchema,
  RunEvent: runEventSchema,
  RunPlan: runPlanSchema,
  Task: taskReportSchema,
  TaskDetail: taskDetailSchema,
  Time: timeReportSchema,
  Token: tokenReportSchema,
};

const uriOf = (id: string): string => `#/components/schemas/${id}`;

/** zod writes each schema as a document of its own. */
function embedded({ $schema: _dialect, $id: _id, ...schema }: JsonSchema): JsonSchema {
  return schema;
}

function inputSchema(schema: z.ZodType): JsonSchema {
  return embedded(z.toJSONSchema(schema, { io: "input" }));
}

class Components {
  readonly #registry = z.registry<{ id: string }>();

  constructor() {
    for (const [id, schema] of Object.entries(NAMED)) this.#registry.add(schema, { id });
  }

  refer(schema: z.ZodType, fallbackName: string): JsonSchema {
    const id = this.#registry.get(schema)?.id ?? fallbackName.replace(/^./, (first) => first.toUpperCase());
    this.#registry.add(schema, { id });
    return { $ref: uriOf(id) };
  }

  get schemas(): Record<string, JsonSchema> {
    const { schemas } = z.toJSONSchema(this.#registry, { uri: uriOf });
    const replies = Object.entries(schemas).map(([id, schema]) => [id, embedded(schema)]);
    const plan = withSharedFallbacks(inputSchema(writtenPlanSchema), "#/components/schemas/Plan");
    return { ...Object.fromEntries(replies), Plan: plan };
  }
}

function parametersIn(place: "query" | "header", fields?: z.ZodObject): object[] {
  const { properties = {}, required = [] } = fields ? inputSchema(fields) : {};
  return Object.entries(properties).map(([name, field]) => {
    const { description, ...schema } = field as JsonSchema;
    return { name, in: place, description, required: required.includes(name), schema };
  });
}

function parameters({ path, query, headers }: Route): object[] {
  const names = [...path.matchAll(PATH_PARAMETER)].map(([, name]) => name);
  const inPath = names.map((name) => ({ name, in: "path", required: true, schema: { type: "string" } }));
  return [...inPath, ...parametersIn("query", query), ...parametersIn("header", headers)];
}

function requestBody({ body }: Route): object | undefined {
  if (body === undefined) return undefined;
  if (body !== "plan") {
    return { required: !body.safeParse({}).success, content: { "application/json": { schema: inputSchema(body) } } };
  }
  const plan = { schema: { $ref: uriOf("Plan") } };
  return { required: true, content: { "application/json": plan, "application/yaml": plan } };
}

function operation(name: string, route: Route, components: Components): object {
  const { summary, permission, status = 200, reply, text, events } = route;
  const content = {
    ...(reply && { "application/json": { schema: components.refer(reply, `${name}Reply`) } }),
    ...(text && { [text]: { schema: { type: "string" } } }),
    ...(events && {
      "text/event-stream": { schema: { type: "string" }, "x-data-schema": components.refer(events, `${name}Data`) },
    }),
  };
  return {
    operationId: name,
    summary,
    security: permission === "public" ? [] : [{ token: [permission] }],
    parameters: parameters(route),
    requestBody: requestBody(route),
    responses: { [status]: { description: summary, content }, default: { $ref: "#/components/responses/Problem" } },
  };
}

export function openApiDocument(): Record<string, unknown> {
  const components = new Components();
  const paths: Record<string, object> = {};
  for (const [name, route] of Object.entries<Route>(ROUTES)) {
    paths[route.path] = { ...paths[route.path], [route.method.toLowerCase()]: operation(name, route, components) };
  }
  const problem = { "application/problem+json": { schema: { $ref: uriOf("Problem") } } };
  return {
    openapi: "3.1.0",
    info: { title: "Laneway", version: manifest.version, description: manifest.description },
    paths,
    components: {
      schemas: components.schemas,
      responses: { Problem: { description: "A refusal, with its cause and what to do about it.", content: problem } },
      securitySchemes: { token: { type: "http", scheme: "bearer" } },
    },
  };
}
