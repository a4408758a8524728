import { z } from "zod";
import { answerSchema, triageVerdictSchema } from "../records/answer.ts";
import { candidateStackSchema, landingSchema, sentBackSchema } from "./candidate.ts";
import { commitIdSchema } from "./commit-id.ts";
import { concernSchema } from "./concern.ts";
import { failureSchema, isFailureCode, responseTo, type Failure } from "./failure.ts";
import { rebuttalSchema } from "./finding.ts";
import { flakeSchema } from "./flake.ts";
import { FORGE_RESULTS } from "./forge-results.ts";

/** Base has commits that the target lacks. Only a run that syncs is told. */
const behindSchema = z.boolean().optional();

const successSchema = z.discriminatedUnion("code", [
  z.object({
    code: z.literal("prepared"),
    base: z.string(),
    baseCommit: commitIdSchema,
    head: commitIdSchema.nullable(),
    behind: behindSchema,
    /** The pruned runs that have no lane ref left. */
    sweptRuns: z.array(z.string()).optional(),
    /** Tasks that earlier runs have landed on the target, if the lane was asked for them. */
    landedBefore: z.array(z.object({ task: z.string(), commit: commitIdSchema })).optional(),
  }),
  z.object({
    code: z.literal("built"),
    summary: z.string().nullable(),
    /** It covers the earlier rounds too, so it takes the place of their summary. Otherwise it is added to that. */
    isWholeSummary: z.boolean().optional(),
    evidence: z.string().nullable(),
    /** Git alone made the work, by a clean merge, and no agent ran. */
    byGit: z.boolean().optional(),
    rebuttals: z.array(rebuttalSchema).optional(),
  }),
  z.object({
    code: z.literal("adopted"),
    /** It comes with the result and not as progress, so that a lane which fails leaves the task's work as it was. */
    work: z.object({ commit: commitIdSchema, base: commitIdSchema }),
    summary: z.string().nullable(),
    /** The authors of the person's commits as `Name <email>`, the latest last. */
    people: z.array(z.string()),
    trailers: z.array(z.string()),
  }),
  z.object({ code: z.literal("up_to_date") }),
  z.object({ code: z.literal("triaged"), triage: triageVerdictSchema }),
  z.object({ code: z.literal("published"), pullRequest: z.string().nullable(), pullNumber: z.int().optional() }),
  ...FORGE_RESULTS,
  z.object({ code: z.literal("split"), tasks: z.array(z.unknown()), summary: z.string().nullable() }),
  z.object({ code: z.literal("needs_dependency"), dependencies: z.array(z.string()) }),
  z.object({ code: z.literal("needs_scope"), scope: z.array(z.string()) }),
  z.object({ code: z.literal("planned"), tasks: z.array(z.unknown()), summary: z.string().nullable() }),
  z.object({ code: z.literal("answered"), answer: answerSchema }),
  z.object({ code: z.literal("curated"), lessons: z.array(z.unknown()) }),
  z.object({ code: z.literal("accepted"), summary: z.string().nullable() }),
  /** The checks have no objection, and the lane was to ask no agent about that. */
  z.object({ code: z.literal("passed") }),
  /** `choice` counts the attempts that were on offer from 1. It is null when the agent has no preference. */
  z.object({ code: z.literal("picked"), choice: z.int().nullable(), summary: z.string().nullable() }),
  z.object({
    code: z.literal("doubted"),
    flakes: z.array(flakeSchema),
    concerns: z.array(concernSchema).optional(),
    /** For a landing: the tasks in the tree that flaked. A review has just its own. */
    tasks: z.array(z.object({ task: z.string(), work: commitIdSchema })).default([]),
  }),
  z.object({
    code: z.literal("landed"),
    head: commitIdSchema,
    landings: z.array(landingSchema),
    behind: behindSchema,
    sentBack: z.array(sentBackSchema),
  }),
  /** The commits are on the remote, and have not been checked. */
  z.object({ code: z.literal("stacked"), stack: candidateStackSchema }),
  z.object({
    code: z.literal("verified"),
    /** Null when the tip is green. Otherwise the commit of `task` is red, and the one below it may be known to be green. */
    red: z.object({ task: z.string(), failure: failureSchema, isGreenBelow: z.boolean() }).nullable(),
  }),
]);
export type Success = z.infer<typeof successSchema>;

export const laneResultSchema = z.union([successSchema, failureSchema]);
export type LaneResult = Success | Failure;
export type ResultOf<Code extends Success["code"]> = Extract<Success, { code: Code }>;

/** False when the lane was stopped, cut off or held, which says nothing about the work or the agent. */
export function isConclusive(result: LaneResult): boolean {
  if (!isFailure(result)) return true;
  return ["attempts", "refine_rounds", "conflicts", "park_task"].includes(responseTo(result.code));
}

/** These pass on what an agent wrote, of any length and shape. Every other result is bounded by its worker. */
export function isWrittenByAgent({ code }: LaneResult): boolean {
  return ["split", "needs_dependency", "needs_scope", "planned", "curated"].includes(code);
}

export function isFailure(result: LaneResult): result is Failure {
  return isFailureCode(result.code);
}
