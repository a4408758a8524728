import { z } from "zod";

/** What a schema takes as input, in JSON Schema: zod's public way to look inside one. */
export interface Shape {
  type?: string | string[];
  properties?: Record<string, Shape>;
  additionalProperties?: Shape | boolean;
  required?: string[];
  items?: Shape;
  anyOf?: Shape[];
  oneOf?: Shape[];
  description?: string;
  default?: unknown;
}

const shapes = new WeakMap<z.ZodType, Shape>();

export function shapeOf(schema: z.ZodType): Shape {
  const shape = shapes.get(schema) ?? (z.toJSONSchema(schema, { io: "input", target: "draft-7" }) as Shape);
  shapes.set(schema, shape);
  return shape;
}

export function isMapping(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && Object.getPrototypeOf(value) === Object.prototype;
}

/** The forms that a value may take, with unions flattened. */
export function formsOf(shape: Shape): Shape[] {
  return (shape.anyOf ?? shape.oneOf)?.flatMap(formsOf) ?? [shape];
}

export function takes(forms: readonly Shape[], type: string): boolean {
  return forms.some((form) => form.type === type || (Array.isArray(form.type) && form.type.includes(type)));
}

/** The forms of what is under a key or at an index. None for an unknown key. */
export function formsUnder(forms: readonly Shape[], key: string | number): Shape[] {
  return forms.flatMap(({ items, properties, additionalProperties }) => {
    if (typeof key === "number") return items ? formsOf(items) : [];
    const child = properties && Object.hasOwn(properties, key) ? properties[key] : additionalProperties;
    return typeof child === "object" ? formsOf(child) : [];
  });
}

/**
 * The same schema for publishing, with each fallback agent written once. It would otherwise stand in every form of every
 * role, and be most of the text. `path` is where the result will be in its document.
 */
export function withSharedFallbacks(shape: object, path = "#"): object {
  const names = new Map<string, string>();
  const definitions: Record<string, unknown> = {};
  const shared = JSON.parse(JSON.stringify(shape), (key, value: unknown) => {
    if (key !== "fallback") return value;
    const text = JSON.stringify(value);
    const name = names.get(text) ?? `fallback${names.size + 1}`;
    names.set(text, name);
    definitions[name] = value;
    return { $ref: `${path}/definitions/${name}` };
  }) as object;
  return { ...shared, definitions };
}
