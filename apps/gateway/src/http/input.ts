import { Refusal } from "@laneway/domain";
import { messageOf } from "@laneway/runtime";
import type { PipeTransform } from "@nestjs/common";
import { z } from "zod";

const MAX_PAGE = 1000;
const MAX_INTEGER = 2 ** 31 - 1;

export const positionSchema = z.coerce.number().int().min(0).max(MAX_INTEGER);
export const pageSchema = z.object({
  limit: z.coerce.number().int().min(1).max(MAX_PAGE).default(100),
  cursor: positionSchema.optional(),
});
export type PageQuery = z.output<typeof pageSchema>;

/** Ids go into NATS subjects and SQL, so anything that could not be one is turned away first. */
export const idSchema = z.string().regex(/^[A-Za-z0-9][\w.-]{0,127}$/, "is not an id");

function invalid(message: string): Refusal {
  return new Refusal("invalid", { code: "request.invalid", message, action: "Mend the request, and send it again." });
}

export function parse<Output>(schema: z.ZodType<Output>, value: unknown, what: string): Output {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  throw invalid(parsed.error.issues.map(({ path, message }) => `${path.join(".") || what}: ${message}.`).join(" "));
}

/** A pipe for a query or a route parameter. */
export function valid(schema: z.ZodType): PipeTransform {
  return { transform: (value: unknown, { data, type }) => parse(schema, value, data ?? type) };
}

/** A pipe for a JSON body, which arrives as bytes. No body is an empty object. */
export function json(schema: z.ZodType): PipeTransform {
  return { transform: (body: Buffer | undefined) => parse(schema, body?.length ? parseJson(body) : {}, "body") };
}

function parseJson(body: Buffer): unknown {
  try {
    return JSON.parse(body.toString());
  } catch (error) {
    throw invalid(`The body is not JSON: ${messageOf(error)}`);
  }
}
