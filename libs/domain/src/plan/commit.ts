import { z } from "zod";
import { filledTextSchema, oneLine, textSchema } from "./text.ts";

const PLACEHOLDER = /\{(\w+)\}/g;

function hasOnlyKnownPlaceholders(subject: string): boolean {
  return [...subject.matchAll(PLACEHOLDER)].every(([, name]) => name === "id" || name === "title");
}

export const commitFormSchema = z.strictObject({
  subject: filledTextSchema
    .refine(hasOnlyKnownPlaceholders, "must use no placeholder but {id} and {title}")
    .overwrite(oneLine)
    .default("{title}")
    .describe("The subject of each task's commit. {id} and {title} stand for the task's."),
  author: textSchema
    .trim()
    .regex(/^[^<>\r\n]+ <[^<>\s@]+@[^<>\s@]+>$/, "must have the form Name <name@example.com>")
    .optional()
    .describe("The author of each commit, as Name <name@example.com>."),
  signoff: z.boolean().default(false).describe("Adds a Signed-off-by trailer."),
  sign: z
    .boolean()
    .optional()
    .describe("Signs each commit, with the GPG or SSH key that git is set up to use. Default: false."),
  body: z.boolean().optional().describe("Puts the builder's summary in the body of each commit. Default: true."),
});

/** Always one line, so that a title cannot add a trailer. */
export function commitSubject(commit: z.output<typeof commitFormSchema>, task: { id: string; title: string }): string {
  const subject = commit.subject.replace(/\{(id|title)\}/g, (_, name: "id" | "title") => task[name]);
  return oneLine(subject) || task.id;
}
