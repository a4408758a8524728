import {
  answerSchema,
  findingSchema,
  shownLaneKindSchema,
  laneStateSchema,
  runStateSchema,
  taskOutcomeSchema,
  taskStateSchema,
  timeBreakdownSchema,
  triageVerdictSchema,
} from "@laneway/domain";
import { z } from "zod";
import { taskCountsSchema } from "./counts.ts";

export * from "./counts.ts";

const time = z.iso.datetime();

/** What is unknown is null, never 0. */
const spending = {
  cost_usd: z.number().nullable(),
  tokens: z.object({ input: z.number(), output: z.number(), cached: z.number() }).nullable(),
};

/** `type` is text and not a list of choices, so that a client of this version can read the remedies of later ones. */
const remedyReportSchema = z.object({
  type: z.string().describe("Such as wait, resume, retry, approve_run, approve_task or raise_limit."),
  task: z.string().optional(),
  commit: z.string().optional(),
  digest: z.string().nullable().optional(),
  limit: z.string().optional(),
  budget: z.string().optional(),
  lane: z.string().optional(),
  service: z.string().optional(),
  url: z.string().optional(),
});

/** Why something waits, and what a person can do about it. */
export const reasonReportSchema = z.object({
  code: z.string(),
  message: z.string(),
  action: z.string(),
  remedy: remedyReportSchema.optional().describe("The action as data."),
  until: z.iso.datetime().optional(),
});
export type ReasonReport = z.infer<typeof reasonReportSchema>;

/** Something that did not stop the work, but that a person should know of. */
export const warningSchema = z.object({ code: z.string(), message: z.string(), task: z.string().nullable() });
export type Warning = z.infer<typeof warningSchema>;

export const runReportSchema = z.object({
  id: z.string(),
  title: z.string().nullable(),
  repo: z.string(),
  pool: z.string(),
  submitted_by: z.string(),
  created_at: time,
  ended_at: time.nullable(),
  state: runStateSchema,
  reason: reasonReportSchema.nullable(),
  digest: z.string().nullable(),
  base: z.string().nullable(),
  base_commit: z.string().nullable(),
  target: z.string(),
  head: z.string().nullable(),
  /** Its address, once the run has opened or found one. */
  pull_request: z.string().nullable(),
  parallel: z.number(),
  priority: z.number(),
  /** The two limits that bound the run as a whole. Null from a gateway that predates them. */
  limits: z.object({ cost_usd: z.number().nullable(), lanes: z.number() }).nullable().default(null),
  progress: z.object({ total: z.number(), done: z.number(), in_flight: z.number(), needs_human: z.number() }),
  /** Null from a gateway that predates them. */
  counts: taskCountsSchema.nullable().default(null),
  /** Oldest first, each once, and at most 100. A gateway that predates them sends none. */
  warnings: z.array(warningSchema).default([]),
  /** The id of the newest event. A stream that resumes from it misses nothing that this report lacks. */
  last_event: z.number(),
  ...spending,
});
export type RunReport = z.infer<typeof runReportSchema>;

export const taskReportSchema = z.object({
  id: z.string(),
  title: z.string(),
  depends_on: z.array(z.string()),
  /** The task that this is a part of. */
  parent: z.string().nullable(),
  state: taskStateSchema,
  outcome: taskOutcomeSchema.nullable(),
  commit: z.string().nullable(),
  work: z.string().nullable(),
  round: z.number(),
  summary: z.string().nullable(),
  answer: answerSchema.nullable(),
  issue: z.number().nullable(),
  triage: triageVerdictSchema.nullable(),
  /** What the review said when it accepted `work`. */
  review: z.string().nullable(),
  pull_request: z.string().nullable().default(null).describe("The address of the task's own pull request."),
  reason: reasonReportSchema.nullable(),
  started_at: time.nullable(),
  ended_at: time.nullable(),
  ...spending,
});
export type TaskReport = z.infer<typeof taskReportSchema>;

export type Report = RunReport & { tasks: TaskReport[] };

export const timeReportSchema = timeBreakdownSchema.extend({
  is_rough: z
    .boolean()
    .describe("Its workers announced no steps, so a review counts as its agent's time, and a landing as the checks'."),
});
export type TimeReport = z.infer<typeof timeReportSchema>;

/** `time` is null from a gateway that predates it. */
export type TimedReport = Report & { time: TimeReport | null };

export const laneReportSchema = z.object({
  id: z.string(),
  kind: shownLaneKindSchema,
  /** For a lane that does only a part of its kind's work: a landing's `stack` or `verify`. */
  part: z.string().nullable().default(null),
  /** The one task of a build or review, the batch of a landing, or none. */
  tasks: z.array(z.string()),
  /** The number of the task's attempt that it works for, if it works for one. */
  attempt: z.number().nullable().default(null),
  agent: z.string().nullable().default(null),
  round: z.number(),
  state: laneStateSchema,
  worker: z.string().nullable(),
  opened_at: time,
  claimed_at: time.nullable(),
  ended_at: time.nullable(),
  code: z.string().nullable(),
  message: z.string().nullable(),
  findings: z.array(findingSchema),
  /** The end of what a failed check or `setup` printed. */
  output: z.string().nullable(),
  ...spending,
});
export type LaneReport = z.infer<typeof laneReportSchema>;

export interface Page<Item> {
  items: Item[];
  next: string | null;
}
