import { z } from "zod";
import { checkSchema } from "../../plan/command-schemas.ts";
import { limitChangesSchema } from "../../plan/limits-schema.ts";
import { parallelSchema } from "../../plan/schema.ts";
import { prioritySchema, scopeSchema } from "../../plan/task-schema.ts";
import { filledTextSchema } from "../../plan/text.ts";

const noteSchema = filledTextSchema.pipe(z.string().max(10_000, "must be at most 10,000 characters"));

export const retryRequestSchema = z.strictObject({
  from: z
    .string()
    .regex(/^[0-9a-f]{40}$/, "must be a commit's full id")
    .optional()
    .describe("A commit that the repository has. It becomes the task's work, and goes to the gate with no builder."),
  note: filledTextSchema.optional(),
  prompt: filledTextSchema.optional(),
  scope: scopeSchema.optional(),
  checks: z.array(checkSchema).optional(),
});
export type RetryRequest = z.output<typeof retryRequestSchema>;

export const tellRequestSchema = z.strictObject({
  text: noteSchema.describe("For the task's builder and its reviewer."),
  restart: z.boolean().optional().describe("true: the work so far is dropped, and a builder starts afresh."),
});
export type TellRequest = z.output<typeof tellRequestSchema>;

export const redoRequestSchema = z.strictObject({ note: noteSchema.describe("What is to be done differently.") });

export const skipRequestSchema = z.strictObject({ dependents: z.enum(["run", "skip"]).optional() });
export type SkipRequest = z.output<typeof skipRequestSchema>;

export const changeRunRequestSchema = z.strictObject({
  parallel: parallelSchema.optional(),
  limits: limitChangesSchema.optional(),
  priority: prioritySchema.optional(),
});
export type ChangeRunRequest = z.output<typeof changeRunRequestSchema>;
