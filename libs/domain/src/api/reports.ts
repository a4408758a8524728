import { z } from "zod";
import { reasonSchema } from "../refusal.ts";
import { laneKindSchema, laneStateSchema, runStateSchema, taskOutcomeSchema, taskStateSchema } from "../states.ts";

const time = z.iso.datetime();

/** What is unknown is null, never 0. */
const spending = {
  cost_usd: z.number().nullable(),
  tokens: z.object({ input: z.number(), output: z.number(), cached: z.number() }).nullable(),
};

export const runReportSchema = z.object({
  id: z.string(),
  title: z.string().nullable(),
  repo: z.string(),
  pool: z.string(),
  submitted_by: z.string(),
  created_at: time,
  ended_at: time.nullable(),
  state: runStateSchema,
  reason: reasonSchema.nullable(),
  digest: z.string().nullable(),
  base: z.string().nullable(),
  base_commit: z.string().nullable(),
  target: z.string(),
  head: z.string().nullable(),
  /** Its address, once the run has opened or found one. */
  pull_request: z.string().nullable(),
  parallel: z.number(),
  priority: z.number(),
  progress: z.object({ total: z.number(), done: z.number(), in_flight: z.number(), needs_human: z.number() }),
  /** The id of the newest event. A stream that resumes from it misses nothing that this report lacks. */
  last_event: z.number(),
  ...spending,
});
export type RunReport = z.infer<typeof runReportSchema>;

/** An adviser's answer is cut at this many characters. */
export const LONGEST_ANSWER = 20_000;

/** `length` and `digest`, a SHA-256, are those of the whole answer. */
export const answerSchema = z.object({ text: z.string(), length: z.number(), digest: z.string(), cut: z.boolean() });
export type Answer = z.infer<typeof answerSchema>;

/** What a triage lane found. Only `fixed` keeps a task from running, and only with evidence. */
export const triageVerdictSchema = z.discriminatedUnion("verdict", [
  z.object({ verdict: z.literal("fixed"), evidence: z.string().trim().min(1), commit: z.string() }),
  z.object({ verdict: z.literal("open"), summary: z.string().nullable() }),
]);
export type TriageVerdict = z.infer<typeof triageVerdictSchema>;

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
  reason: reasonSchema.nullable(),
  started_at: time.nullable(),
  ended_at: time.nullable(),
  ...spending,
});
export type TaskReport = z.infer<typeof taskReportSchema>;

export type Report = RunReport & { tasks: TaskReport[] };

export const findingSchema = z.object({
  message: z.string().min(1),
  file: z.string().optional(),
  line: z.int().optional(),
});
export type Finding = z.infer<typeof findingSchema>;

export const laneReportSchema = z.object({
  id: z.string(),
  kind: laneKindSchema,
  /** The one task of a build or review, the batch of a landing, or none. */
  tasks: z.array(z.string()),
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

export const runEventSchema = z.object({
  id: z.number(),
  at: time,
  /** `run.<state>`, `task.<state>`, `lane.claimed`, `lane.ended`, or a person's act such as `task.retried`. */
  type: z.string(),
  /** A token's name, `worker:<name>` or `scheduler`. */
  actor: z.string(),
  task: z.string().nullable(),
  lane: z.string().nullable(),
  kind: laneKindSchema.nullable(),
  /** The code of a reason or of an ended lane, or a task's outcome. */
  code: z.string().nullable(),
  message: z.string().nullable(),
});
export type RunEvent = z.infer<typeof runEventSchema>;

export interface Page<Item> {
  items: Item[];
  next: string | null;
}
