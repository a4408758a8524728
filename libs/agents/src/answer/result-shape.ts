import { z } from "zod";

/** The part of JSON Schema that every provider's structured output takes. */
export interface Shape {
  type?: string | string[];
  description?: string;
  enum?: unknown[];
  const?: unknown;
  properties?: Record<string, Shape>;
  required?: string[];
  additionalProperties?: Shape | boolean;
  items?: Shape;
  anyOf?: Shape[];
  oneOf?: Shape[];
}

function formsOf(shape: Shape): Shape[] {
  return (shape.anyOf ?? shape.oneOf)?.flatMap(formsOf) ?? [shape];
}

function variantsOf(schema: z.ZodType): Shape[] {
  return formsOf(z.toJSONSchema(schema, { io: "input", unrepresentable: "any" }) as Shape);
}

function eitherOf(shapes: readonly Shape[]): Shape {
  const forms = [...new Map(shapes.flatMap(formsOf).map((form) => [JSON.stringify(form), form])).values()];
  if (forms.every((form) => typeof form.const === "string"))
    return { type: "string", enum: forms.map((form) => form.const) };
  return forms.length === 1 && forms[0] ? forms[0] : { anyOf: forms };
}

/** Providers refuse a union at the top, so its variants become one object. Laneway validates against the union. */
export function resultShape(schema: z.ZodType): Shape {
  const variants = variantsOf(schema);
  const keys = [...new Set(variants.flatMap(({ properties = {} }) => Object.keys(properties)))];
  const shapeAt = (key: string): Shape => eitherOf(variants.flatMap(({ properties }) => properties?.[key] ?? []));
  return {
    type: "object",
    properties: Object.fromEntries(keys.map((key) => [key, shapeAt(key)])),
    required: keys.filter((key) => variants.every(({ required }) => required?.includes(key))),
  };
}

/** The keys that mark an object as a result, such as `verdict`: those that every result has, or that tell its kind. */
export function markingKeys(schema: z.ZodType): string[] {
  const { properties = {}, required = [] } = resultShape(schema);
  return Object.keys(properties).filter((key) => required.includes(key) || properties[key]?.enum !== undefined);
}

/**
 * OpenAI's strict form: every key is required and no other is allowed, so an optional one is nullable instead.
 * Null for a shape that it cannot express, such as one with a part that may be anything.
 */
export function strictShape(shape: Shape): Shape | null {
  const forms = formsOf(shape);
  if (forms.length > 1) {
    const anyOf = forms.map(strictShape);
    return anyOf.every((form) => form !== null) ? { anyOf } : null;
  }
  const { type, items, properties, required = [] } = shape;
  if (type === undefined) return null;
  if (type === "array") {
    const strictItems = items && strictShape(items);
    return strictItems ? { type, items: strictItems } : null;
  }
  if (type !== "object") {
    const values = shape.const === undefined ? shape.enum : [shape.const];
    return values ? { type, enum: values } : { type };
  }
  if (properties === undefined || typeof shape.additionalProperties === "object") return null;
  const strict: Record<string, Shape> = {};
  for (const [key, value] of Object.entries(properties)) {
    const inner = strictShape(required.includes(key) ? value : eitherOf([value, { type: "null" }]));
    if (inner === null) return null;
    strict[key] = inner;
  }
  return { type, properties: strict, required: Object.keys(strict), additionalProperties: false };
}

/** Models write null for what they leave out. */
export function withoutNulls(value: unknown): unknown {
  return JSON.parse(JSON.stringify(value), (_key, inner: unknown) => inner ?? undefined);
}
