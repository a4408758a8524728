import { z } from "zod";
import { entriesSchema } from "../plan/paths.ts";
import { oneLine, textSchema } from "../plan/text.ts";

export const lessonRoleSchema = z.enum(["build", "review", "plan"]);
export type LessonRole = z.infer<typeof lessonRoleSchema>;

/** A lesson as a curator or a person writes it. */
export const directiveSchema = z.object({
  kind: z.enum(["do", "avoid", "verify"]),
  text: textSchema.overwrite(oneLine).min(1).max(300),
  roles: z.array(lessonRoleSchema).min(1).default(["build", "review"]),
  /** Where it applies. Empty for everywhere. */
  paths: entriesSchema.max(10).default([]),
});
export type Directive = z.output<typeof directiveSchema>;

export const lessonSchema = z.object({
  id: z.string(),
  kind: directiveSchema.shape.kind,
  text: z.string(),
  roles: z.array(lessonRoleSchema),
  paths: z.array(z.string()),
  /** Only an active lesson reaches a prompt. A retired one stays, so that it is not learnt again. */
  state: z.enum(["active", "quarantined", "retired"]),
  /** Why it is quarantined. */
  why: z.string().nullable(),
  /** How often it has been learnt. */
  strength: z.number(),
  /** `curator`, or the name of the token that added it. */
  author: z.string(),
});
export type Lesson = z.infer<typeof lessonSchema>;

/** A reviewer's finding that no lesson has come from yet. */
export const pastFindingSchema = z.object({
  id: z.number(),
  message: z.string(),
  file: z.string().nullable(),
  /** A curator has looked at it before. It stays in case it recurs. */
  seen: z.boolean(),
});
export type PastFinding = z.infer<typeof pastFindingSchema>;
