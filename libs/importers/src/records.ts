import { z } from "zod";
import { cannotImport, type Progress, type Source } from "./backlog.ts";

const FINISHED = new Set(["done", "completed", "complete", "closed"]);
const SHELVED = new Set(["deferred", "cancelled", "canceled", "tombstone"]);

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Keys are the same whatever their letter case, and with or without `_` and `-`. */
const folded = (key: string): string => key.toLowerCase().replace(/[\s_-]/g, "");

export function field(value: unknown, key: string): unknown {
  if (!isRecord(value)) return undefined;
  return value[key] ?? Object.entries(value).find(([name]) => folded(name) === folded(key))?.[1] ?? undefined;
}

export function hasAny(value: unknown, keys: readonly string[]): boolean {
  return keys.some((key) => field(value, key) !== undefined);
}

/** An object of another tool's: unknown keys are ignored, and null means absent. */
export function record<Shape extends z.ZodRawShape>(shape: Shape): z.ZodType<z.output<z.ZodObject<Shape>>> {
  const known = (value: unknown): unknown =>
    isRecord(value) ? Object.fromEntries(Object.keys(shape).map((key) => [key, field(value, key)])) : value;
  return z.preprocess(known, z.object(shape));
}

export function listOf<T>(item: z.ZodType<T>): z.ZodType<T[]> {
  return z.preprocess((value) => (value === undefined || value === "" ? [] : [value].flat()), z.array(item));
}

export const idField = z.preprocess((id) => (typeof id === "number" ? String(id) : id), z.string().trim().min(1));
export const textField = listOf(z.string()).transform((lines) => lines.join("\n").replace(/\r\n?/g, "\n").trim());
export const wordField = z.coerce.string().trim().toLowerCase().default("");
/** `2`, `"2"` or `"P2"`. */
export const rankField = z.preprocess(
  (rank) => (typeof rank === "string" ? Number(/^\s*p?(\d+)\s*$/i.exec(rank)?.[1]) : rank),
  z.int().optional(),
);
/** A status that is not known counts as open, so that no work is lost. */
export const progressField = wordField.transform((status): Progress => {
  if (FINISHED.has(status)) return "finished";
  return SHELVED.has(status) ? "shelved" : "open";
});

export function parsed<T>(schema: z.ZodType<T>, value: unknown, place: string): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const lines = result.error.issues
    .slice(0, 10)
    .map(({ path, message }) => `${place}: ${z.core.toDotPath(path) || "the value"}: ${message}.`);
  throw cannotImport(lines.join("\n"), "Correct the file and try again.");
}

export function jsonOrUndefined(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The first lines that are whole JSON objects, in a text that starts with one: enough to tell whose file it is. */
export function leadingRecords({ text }: Source): unknown[] {
  const values = text.trimStart().split("\n", 1000).map(jsonOrUndefined);
  return isRecord(values[0]) ? values.filter(isRecord) : [];
}

/** Each line that is not blank, with the place to name in an error. */
export function jsonLines({ name, text }: Source): { value: unknown; place: string }[] {
  return text.split("\n").flatMap((line, at) => {
    if (line.trim() === "") return [];
    const [value, place] = [jsonOrUndefined(line.trim()), `${name}:${at + 1}`];
    if (value !== undefined) return { value, place };
    throw cannotImport(`${place}: this line is not JSON.`, "Put one whole issue on each line, and nothing else.");
  });
}
