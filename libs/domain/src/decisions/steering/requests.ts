import { z } from "zod";
import { checkSchema, limitChangesSchema, parallelSchema, prioritySchema, scopeSchema } from "../../plan/schema.ts";

export const retryRequestSchema = z.strictObject({
  note: z.string().min(1).optional(),
  prompt: z.string().min(1).optional(),
  scope: scopeSchema.optional(),
  checks: z.array(checkSchema).optional(),
});
export type RetryRequest = z.output<typeof retryRequestSchema>;

export const skipRequestSchema = z.strictObject({ dependents: z.enum(["run", "skip"]).optional() });
export type SkipRequest = z.output<typeof skipRequestSchema>;

export const changeRunRequestSchema = z.strictObject({
  parallel: parallelSchema.optional(),
  limits: limitChangesSchema.optional(),
  priority: prioritySchema.optional(),
});
export type ChangeRunRequest = z.output<typeof changeRunRequestSchema>;
