import { z } from "zod";
import type { AgentSpec } from "../plan/agent-spec.ts";
import type { PlanSettings } from "../plan/schema.ts";
import type { TaskSpec } from "../plan/task-schema.ts";
import { isMapping } from "../plan/shape.ts";
import { failureSchema } from "../records/failure.ts";
import { taskOutcomeSchema, taskStateSchema } from "../records/states.ts";

// The parts that assignments have in common.

/** A part of a plan. It was validated when the plan was submitted, and a lane's `needs` cover the keys in it. */
export function planPart<Part>(): z.ZodType<Part> {
  return z.custom<Part>(isMapping, "must be an object");
}

export const laneBasicsSchema = z.object({
  lane: z.string(),
  run: z.string(),
  /** Null for a lane of the whole run. */
  taskId: z.string().nullable(),
  repo: z.string(),
  target: z.string(),
  round: z.number(),
  settings: planPart<PlanSettings>(),
  /** Set when the lane's base holds work that has not landed. It is a commit of the target, and so can be trusted. */
  landed: z.string().optional(),
  /** The branch of another task's pull request, which holds the commit that the lane is to build on. */
  stackedOn: z.string().optional(),
});
export type LaneBasics = z.infer<typeof laneBasicsSchema>;

/** A task's change: the commit `work`, measured from `base`. `ref` is null when the target holds `work`. */
export const changeSchema = z.object({ base: z.string(), work: z.string(), ref: z.string().nullable() });
export type Change = z.infer<typeof changeSchema>;

// These two are only quoted in prompts, so a code from a newer scheduler does no harm.

export const pastFailureSchema = z.object({ code: z.string(), message: z.string() });

/** Why the commit `work` was sent back. */
export const feedbackSchema = failureSchema.extend({
  code: z.string(),
  round: z.number(),
  work: z.string().nullable(),
});
export type Feedback = z.infer<typeof feedbackSchema>;

export const taskOutlineSchema = z.object({
  id: z.string(),
  title: z.string(),
  scope: z.array(z.string()),
  state: taskStateSchema,
  outcome: taskOutcomeSchema.nullable(),
});
export type TaskOutline = z.infer<typeof taskOutlineSchema>;

export const dependencyBriefSchema = z.object({
  id: z.string(),
  title: z.string(),
  outcome: z.string(),
  summary: z.string().nullable(),
});
export type DependencyBrief = z.infer<typeof dependencyBriefSchema>;

const agentBriefSchema = laneBasicsSchema.extend({
  agent: planPart<AgentSpec>(),
  /** The plan's `base`. */
  base: z.string(),
  /** How the lane before this one failed, if it did. */
  lastFailure: pastFailureSchema.nullable(),
});

/** For an agent that builds or judges one task's change. */
export const taskBriefSchema = agentBriefSchema.extend({
  task: planPart<TaskSpec>(),
  change: changeSchema,
  /** Paths that git could not merge when the work was moved onto its base. */
  conflicts: z.array(z.string()),
  /** Oldest first. */
  feedback: z.array(feedbackSchema),
  /** What people have told it, oldest first. */
  notes: z.array(z.string()),
  lessons: z.array(z.string()),
  /** With `tests_first`: the work is to be failing tests alone, or else it starts from those `givenTests`. */
  isWritingTests: z.boolean().default(false),
  givenTests: z.object({ base: z.string(), commit: z.string() }).nullable().default(null),
});
export type TaskBrief = z.infer<typeof taskBriefSchema>;

/** For an agent that only reads `commit`: the target's head, or the head of `base` while there is no target. */
export const runBriefSchema = agentBriefSchema.extend({ commit: z.string() });
export type RunBrief = z.infer<typeof runBriefSchema>;
