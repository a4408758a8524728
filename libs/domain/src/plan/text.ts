import { z } from "zod";

/** Text that Postgres can store and a process can be given. */
export const textSchema = z
  .string()
  .refine((text) => !text.includes("\0") && text.isWellFormed(), "must hold no NUL and no broken Unicode character");

export const filledTextSchema = textSchema.refine((text) => text.trim() !== "", "must not be empty");

/** Line breaks and other control characters become single spaces. */
export function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, (gap) => (/[\p{Cc}\u2028\u2029]/u.test(gap) ? " " : gap)).trim();
}

/** A user's text inside a message: in quotes, cut short, and with nothing that a terminal would obey. */
export function quoted(text: string): string {
  const shown = JSON.stringify(text.length > 140 ? `${text.slice(0, 140)}…` : text);
  return shown.replace(/\p{Cc}/gu, "\ufffd");
}
