import { z } from "zod";
import type { Permission } from "./tokens.ts";

export interface Route {
  method: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  /** A route with `{run}` also needs a token that reaches the run's repository and, to change it, its pool. */
  path: string;
  permission: Permission | "public";
  summary: string;
  query?: z.ZodObject;
  headers?: z.ZodObject;
  /** JSON of this shape, or a plan file in any of its encodings. */
  body?: z.ZodType | "plan";
  status?: 201;
  /** What it answers with: JSON of this shape, text of this media type, server-sent events with this data. */
  reply?: z.ZodType;
  text?: string;
  events?: z.ZodType;
}

export function page<Item extends z.ZodType>(
  item: Item,
): z.ZodObject<{ items: z.ZodArray<Item>; next: z.ZodNullable<z.ZodString> }> {
  return z.object({ items: z.array(item), next: z.string().nullable() });
}
