import { z } from "zod";
import { durationSchema } from "../duration.ts";

export const countSchema = z.int().min(0).max(1_000_000);

const limitSchemas = {
  attempts: countSchema.min(1).describe("How often an agent may fail, per task."),
  refine_rounds: countSchema.describe("How often scope, a check or the reviewer may send a task back."),
  conflicts: countSchema.describe("How often a merge conflict may send a task back."),
  deferrals: countSchema.describe("How often a task may be put off by a lost worker, or by git trouble."),
  timeout: durationSchema.describe("The longest that one lane may run."),
  idle: durationSchema.describe("The longest that an agent may print nothing and change no file."),
  checkpoint: durationSchema.describe("How often an agent's work is saved."),
  wait: durationSchema.describe("How long to wait for a provider or a worker."),
  cost_usd: z.number().positive().describe("The most that the run may cost, in US dollars."),
  lanes: countSchema.min(1).describe("The most lanes in the run. Default: 20 per task, at least 100."),
};

/** Some limits, with no default for the rest. */
export const limitChangesSchema = z.strictObject(limitSchemas).partial();

export const limitsSchema = limitChangesSchema.extend({
  attempts: limitSchemas.attempts.default(3),
  refine_rounds: limitSchemas.refine_rounds.default(3),
  conflicts: limitSchemas.conflicts.default(3),
  deferrals: limitSchemas.deferrals.default(5),
  timeout: limitSchemas.timeout.prefault("3h"),
  idle: limitSchemas.idle.prefault("15m"),
  checkpoint: limitSchemas.checkpoint.prefault("2m"),
  wait: limitSchemas.wait.prefault("12h"),
});
/** Durations are in milliseconds. */
export type Limits = z.output<typeof limitsSchema>;

export const breakerSchema = z.strictObject({
  errors: countSchema.default(3).describe("How many tasks in a row must fail for one outside cause. 0 turns it off."),
  window: durationSchema.prefault("30m").describe("The time within which those failures count."),
});
