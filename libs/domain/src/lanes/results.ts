import { z } from "zod";
import { answerSchema, triageVerdictSchema } from "../records/answer.ts";
import { failureSchema, isFailureCode, type Failure } from "./causes.ts";
import { usageSchema } from "./usage.ts";

export const commitIdSchema = z.string().regex(/^[0-9a-f]{40}$/);

export function isCommitId(text: string): boolean {
  return commitIdSchema.safeParse(text).success;
}

/** One task's place in a landing. `commit` is null when its change was empty, or is on the target already. */
const landingSchema = z.object({ task: z.string(), work: commitIdSchema, commit: commitIdSchema.nullable() });
export type Landing = z.infer<typeof landingSchema>;

/** A checked stack of commits that is to become the target's head. */
export const candidateSchema = z.object({
  from: commitIdSchema,
  tip: commitIdSchema,
  ref: z.string(),
  landings: z.array(landingSchema),
});
export type Candidate = z.infer<typeof candidateSchema>;
export type CandidateStack = Candidate;

/** Base has commits that the target lacks. Only a run that syncs is told. */
const behind = z.boolean().optional();

const successSchema = z.discriminatedUnion("code", [
  z.object({
    code: z.literal("prepared"),
    base: z.string(),
    baseCommit: commitIdSchema,
    head: commitIdSchema.nullable(),
    behind,
    /** The pruned runs that have no lane ref left. */
    sweptRuns: z.array(z.string()).optional(),
  }),
  z.object({
    code: z.literal("built"),
    summary: z.string().nullable(),
    evidence: z.string().nullable(),
    /** Git alone made the work, by a clean merge, and no agent ran. */
    byGit: z.boolean().optional(),
  }),
  z.object({ code: z.literal("up_to_date") }),
  z.object({ code: z.literal("triaged"), triage: triageVerdictSchema }),
  z.object({ code: z.literal("published"), pullRequest: z.string().nullable() }),
  z.object({ code: z.literal("split"), tasks: z.array(z.unknown()), summary: z.string().nullable() }),
  z.object({ code: z.literal("needs_dependency"), dependencies: z.array(z.string()) }),
  z.object({ code: z.literal("needs_scope"), scope: z.array(z.string()) }),
  z.object({ code: z.literal("planned"), tasks: z.array(z.unknown()), summary: z.string().nullable() }),
  z.object({ code: z.literal("answered"), answer: answerSchema }),
  z.object({ code: z.literal("curated"), lessons: z.array(z.unknown()) }),
  z.object({ code: z.literal("accepted"), summary: z.string().nullable() }),
  z.object({
    code: z.literal("landed"),
    head: commitIdSchema,
    landings: z.array(landingSchema),
    behind,
    sentBack: z.array(z.object({ task: z.string(), work: commitIdSchema, failure: failureSchema })),
  }),
]);
export type Success = z.infer<typeof successSchema>;

export const laneResultSchema = z.union([successSchema, failureSchema]);
export type LaneResult = Success | Failure;
export type ResultOf<Code extends Success["code"]> = Extract<Success, { code: Code }>;

export function isFailure(result: LaneResult): result is Failure {
  return isFailureCode(result.code);
}

/** A commit that the lane has pushed to its own ref, the base that it is measured from, and unresolved paths. */
const savedWorkSchema = z.object({ commit: commitIdSchema, base: commitIdSchema, conflicts: z.array(z.string()) });
export type SavedWork = z.infer<typeof savedWorkSchema>;

/** Something that a lane tells the people who follow its run. Each becomes an event, `lane.<level>`. */
export const announcementSchema = z.object({
  /** A `step` says what the lane is doing now. A `note` is worth a lasting line. A `warning` is also in the report. */
  level: z.enum(["step", "note", "warning"]),
  code: z.string().max(100),
  message: z.string().max(4000),
  /** The `serial` of the first progress that carried it, by which a scheduler knows whether it has had it before. */
  serial: z.int().min(1),
});
export type Announcement = z.infer<typeof announcementSchema>;

/** All that a lane has to show so far. Only a higher `serial` replaces it, so it may arrive late or twice. */
export const progressSchema = z.object({
  serial: z.int().min(0),
  usage: usageSchema,
  work: savedWorkSchema.nullable(),
  announcements: z.array(announcementSchema).optional(),
});
export type Progress = z.infer<typeof progressSchema>;
