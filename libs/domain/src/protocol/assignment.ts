import { z } from "zod";
import { forgeRightSchema } from "../plan/forge-rights.ts";
import type { TaskSpec } from "../plan/task-schema.ts";
import { candidateStackSchema } from "../records/candidate.ts";
import { pastFindingSchema } from "../records/lesson.ts";
import { pullRequestAccountSchema, runAccountSchema, taskAccountSchema } from "./accounts.ts";
import { batchEntrySchema } from "./batch-entry.ts";
import {
  changeSchema,
  dependencyBriefSchema,
  feedbackSchema,
  laneBasicsSchema,
  pastFailureSchema,
  planPart,
  runBriefSchema,
  taskBriefSchema,
  taskOutlineSchema,
} from "./briefs.ts";
import { deliverSchema, pollSchema } from "./pull-request-assignments.ts";
import { panelReviewSchema, pickSchema, reviewSchema } from "./review-assignments.ts";
import { watchBriefSchema } from "./watch-brief.ts";

// Workers and schedulers of different versions meet during an upgrade. So a field here is never removed or given another
// meaning, and a new one is optional or has a default.

const prepareSchema = laneBasicsSchema.extend({
  kind: z.literal("prepare"),
  /** Set once the run's base is settled, as it is by an approval. */
  baseCommit: z.string().nullable(),
  /** The target's last known head, which it must still hold. */
  head: z.string().nullable(),
  /** False for a run that is only proposed, or has nothing to land so far. */
  createTarget: z.boolean(),
  /** The run will push, though it may have nothing to land so far. Unset means `createTarget`. */
  willPush: z.boolean().optional(),
  /** The run will need its forge, and has not tried it yet. */
  tryForge: z.boolean(),
  /** What it will ask of the forge, and whether one of its tasks is on GitHub's workflows. */
  forgeRights: z.array(forgeRightSchema).optional(),
  editsWorkflows: z.boolean().optional(),
  /** Pruned runs of this repository, whose lane refs are to be deleted. */
  prunedRuns: z.array(z.string()).optional(),
  /** The run skips tasks that have landed before, so the lane is to report those. */
  findsLanded: z.boolean().optional(),
  /** Runs that have had this very target. Their tasks count even once base has them too. */
  runsOnTarget: z.array(z.string()).optional(),
});
export type PrepareAssignment = z.infer<typeof prepareSchema>;

/** For a lane that saves a task's work. */
const workBriefSchema = taskBriefSchema.extend({
  /** A newer head of the target, to merge the work onto first. */
  mergeOnto: z.string().nullable(),
  /** Accepted work that has not landed, to put on top of that head before the merge. In the order of landing. */
  accepted: z.array(z.object({ id: z.string(), change: changeSchema })).default([]),
});
export type WorkBrief = z.infer<typeof workBriefSchema>;

const buildSchema = workBriefSchema.extend({
  kind: z.literal("build"),
  /** Counts the task's attempts from 1. What an earlier one has left on a worker has been dropped. */
  attempt: z.number().default(1),
  /** The account of the work that earlier rounds have given. */
  summary: z.string().nullable().default(null),
  dependencies: z.array(dependencyBriefSchema),
  /** Unfinished tasks that are near it in the plan, which it may turn out to depend on. */
  neighbours: z.array(taskOutlineSchema),
  /** What the lane stores a diff from, for readers who ask what has changed since a round. */
  earlierRounds: z.array(z.object({ round: z.number(), work: z.string() })).default([]),
  maySplit: z.boolean(),
  /** The name of the agent that has built on this work before, if that was another. */
  predecessor: z.string().nullable().default(null),
  /** How many attempts at the task are being built at once. */
  attemptsAtOnce: z.number().default(1),
});
export type BuildAssignment = z.infer<typeof buildSchema>;

const adoptSchema = workBriefSchema.extend({ kind: z.literal("adopt"), handedIn: z.string() });
export type AdoptAssignment = z.infer<typeof adoptSchema>;

const adviseSchema = runBriefSchema.extend({
  kind: z.literal("advise"),
  task: planPart<TaskSpec>(),
  notes: z.array(z.string()),
  dependencies: z.array(dependencyBriefSchema),
});
export type AdviseAssignment = z.infer<typeof adviseSchema>;

/** It reads the head of `base`, not `commit`: an issue that is fixed only on the target must stay open. */
const triageSchema = runBriefSchema.extend({
  kind: z.literal("triage"),
  task: planPart<TaskSpec>(),
  /** Then a fix on base is not enough: their base must hold it too. */
  othersBuildOnIt: z.boolean(),
  notes: z.array(z.string()).default([]),
});
export type TriageAssignment = z.infer<typeof triageSchema>;

const runOverviewSchema = runBriefSchema.extend({
  outline: z.array(taskOutlineSchema),
  feedback: z.array(feedbackSchema),
  lessons: z.array(z.string()),
});

/** Plans the goal, or what the final review found. With `replan`, it rewrites or splits that one task instead. */
const planningSchema = runOverviewSchema.extend({
  kind: z.literal("plan"),
  replan: z.object({ task: planPart<TaskSpec>(), gaveUpOn: pastFailureSchema }).nullable(),
});
export type PlanAssignment = z.infer<typeof planningSchema>;

const finalReviewSchema = runOverviewSchema.extend({ kind: z.literal("final_review"), baseCommit: z.string() });
export type FinalReviewAssignment = z.infer<typeof finalReviewSchema>;

const curateSchema = runBriefSchema.extend({
  kind: z.literal("curate"),
  findings: z.array(pastFindingSchema),
  lessons: z.array(z.string()),
});
export type CurateAssignment = z.infer<typeof curateSchema>;

const landSchema = laneBasicsSchema.extend({
  kind: z.literal("land"),
  base: z.string(),
  head: z.string(),
  batch: z.array(batchEntrySchema),
  /** Commits that have passed, and are recorded. This lane then only pushes them. */
  candidate: candidateStackSchema.nullable(),
  /** The candidate's ref also holds the commits of one that is yet to land. */
  keepsRef: z.boolean().default(false),
  /** If a check has to run, the lane only stacks the batch, and leaves the checks to `verify` lanes. */
  handsOver: z.boolean().default(false),
  /** Set for what may be the run's last landing, which stores the run's whole change. `from` is null for its first. */
  runDiff: z.object({ from: z.string().nullable() }).nullable().default(null),
  /** How the candidate's last lane failed, if one has. */
  lastFailure: pastFailureSchema.nullable().default(null),
});
export type LandAssignment = z.infer<typeof landSchema>;

const stackSchema = laneBasicsSchema.extend({
  kind: z.literal("stack"),
  base: z.string(),
  /** The commit to stack on, and the ref that holds it until the target does. */
  from: z.string(),
  ref: z.string().nullable(),
  batch: z.array(batchEntrySchema),
});
export type StackAssignment = z.infer<typeof stackSchema>;

const verifySchema = laneBasicsSchema.extend({
  kind: z.literal("verify"),
  base: z.string(),
  /** From the last commit that has passed up to the candidate's tip, so it may hold tasks of the candidates below. */
  stack: candidateStackSchema,
  batch: z.array(batchEntrySchema),
  /** The number of the run's oldest live `verify` lane. What older lanes have left behind can be deleted. */
  oldestVerifier: z.number(),
});
export type VerifyAssignment = z.infer<typeof verifySchema>;

const publishSchema = laneBasicsSchema.extend({
  kind: z.literal("publish"),
  account: runAccountSchema,
  head: z.string().nullable(),
  /** The tasks whose issues' status comments are to be brought up to date. */
  comments: z.array(taskAccountSchema),
  pullRequest: pullRequestAccountSchema.nullable(),
});
export type PublishAssignment = z.infer<typeof publishSchema>;

const watchSchema = laneBasicsSchema.extend({
  kind: z.literal("watch"),
  /** Counts the watch's lanes from 1. */
  look: z.number(),
  brief: watchBriefSchema,
  /** How often a pull request that waits is read. */
  everyMs: z.number(),
});
export type WatchAssignment = z.infer<typeof watchSchema>;

/** Everything that a worker needs for one lane. */
export const assignmentSchema = z.discriminatedUnion("kind", [
  prepareSchema,
  planningSchema,
  buildSchema,
  adoptSchema,
  adviseSchema,
  reviewSchema,
  panelReviewSchema,
  pickSchema,
  landSchema,
  stackSchema,
  verifySchema,
  finalReviewSchema,
  curateSchema,
  triageSchema,
  publishSchema,
  watchSchema,
  deliverSchema,
  pollSchema,
]);
export type Assignment = z.infer<typeof assignmentSchema>;
