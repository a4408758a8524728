import type { z } from "zod";
import { MAX_RESULT_BYTES } from "../result-file.ts";
import { markingKeys, withoutNulls } from "./result-shape.ts";

/** `doubt` says why a message that seems to hold a result was not read as one. */
export type Found = { result: unknown; doubt?: string };

/** Past this many opening braces, a message is code and not a report. It bounds the search too. */
const MOST_STARTS = 200;
const SENTENCE_GOES_ON = /^[`'"*) \t]*[,;\p{Ll}]/u;
const REFUSES = /\b(?:I|we) (?:\w+ ){0,2}(?:reject|refuse|(?:cannot|can['’]t|not|\w+n['’]t) (?:accept|approve))\b/i;

type Placed = { value: object; end: number };

function objectAt(text: string, start: number): Placed | null {
  let depth = 0;
  let inString = false;
  for (let at = start; at < text.length; at++) {
    const char = text[at];
    if (inString && char === "\\") at++;
    else if (char === '"') inString = !inString;
    else if (!inString && char === "{") depth++;
    else if (!inString && char === "}" && --depth === 0) {
      try {
        return { value: JSON.parse(text.slice(start, at + 1)) as object, end: at + 1 };
      } catch {
        return null;
      }
    }
  }
  return null;
}

function objectsIn(text: string): Placed[] {
  const objects: Placed[] = [];
  const starts = /\{\s*"/g;
  for (let tried = 0, start = starts.exec(text); start && tried < MOST_STARTS; tried++, start = starts.exec(text)) {
    const found = objectAt(text, start.index);
    if (found === null) continue;
    objects.push(found);
    starts.lastIndex = found.end;
  }
  return objects;
}

function mentions(text: string, keys: readonly string[]): number {
  return keys.reduce((sum, key) => sum + text.split(new RegExp(`(?<!\\\\)["']${key}["']\\s*:`)).length - 1, 0);
}

/**
 * The result in an agent's last message, be it bare, in a code fence or amid prose. A message that also holds a
 * different one, or a broken one, has none: either could be a quotation, and doubt never counts as approval.
 */
export function findResult(message: string, schema: z.ZodType): Found {
  if (message.length > MAX_RESULT_BYTES) return { result: undefined, doubt: "is too long to hold a result" };
  const keys = markingKeys(schema);
  // Where no key marks a result, only its place does: it ends the message.
  const ending = message.replace(/```\s*$/, "").trimEnd().length;
  const placed = objectsIn(message).filter(({ value, end }) =>
    keys.length > 0 ? keys.some((key) => key in value) : end === ending,
  );
  const results = placed.map(({ value }) => value);
  const texts = results.map((result) => JSON.stringify(result));
  if (new Set(texts).size > 1) return { result: undefined, doubt: "holds results that differ" };
  if (mentions(message, keys) > mentions(texts.join(), keys))
    return { result: undefined, doubt: "holds a result that is not valid JSON, or that repeats a key" };
  const last = placed.at(-1);
  if (last && "verdict" in last.value) {
    if (SENTENCE_GOES_ON.test(message.slice(last.end)))
      return { result: undefined, doubt: "holds a verdict only in mid-sentence, where it may be a quotation" };
    if (last.value.verdict === "accept" && REFUSES.test(message))
      return { result: undefined, doubt: "both accepts and, in its own words, refuses" };
  }
  return { result: results[0] && withoutNulls(results[0]) };
}
