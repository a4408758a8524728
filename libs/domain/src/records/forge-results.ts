import { z } from "zod";
import { commitIdSchema } from "./commit-id.ts";
import { failureSchema } from "./failure.ts";
import { remarkSchema } from "./remark.ts";
import { heldIssueSchema } from "./watch.ts";

const foundIssuesSchema = z.object({
  code: z.literal("found_issues"),
  /** For each target, the tasks of the new issues, as a plan would list them. */
  batches: z.array(z.object({ title: z.string(), target: z.string(), tasks: z.array(z.unknown()) })),
  /** The watch's own issues that have been closed, or that it no longer selects. */
  dropped: z.array(z.int()),
  held: z.array(heldIssueSchema),
});

const foundRemarksSchema = z.object({
  code: z.literal("found_remarks"),
  isOpen: z.boolean(),
  stamp: z.string().nullable(),
  remarks: z.array(remarkSchema),
  /** The follow-up tasks whose threads have their replies. */
  answered: z.array(z.string()),
});

/** What a task's branch holds. */
const branchStateSchema = z.object({
  head: commitIdSchema,
  /** The commit from which its change is measured. */
  base: commitIdSchema,
  /** What people's own commits on it have changed. */
  theirPaths: z.array(z.string()),
});
export type BranchState = z.infer<typeof branchStateSchema>;

const pullSchema = z.object({ number: z.int(), url: z.string() });

const DELIVERY_RESULTS = [
  /** `into` is the branch that the pull request is to be merged into. */
  z.object({ code: z.literal("delivered"), pull: pullSchema, into: z.string(), branch: branchStateSchema }),
  z.object({ code: z.literal("nothing_to_deliver") }),
  z.object({ code: z.literal("found_ended"), pull: pullSchema }),
  /** People have pushed what conflicts with the round's work. `work` is the merge of both, on the lane's ref. */
  z.object({
    code: z.literal("diverged"),
    branch: branchStateSchema,
    work: commitIdSchema,
    conflicts: z.array(z.string()),
  }),
] as const;

/** How a pull request has ended. `null` is for one that was withdrawn before any lane had opened it. */
const pullEndingSchema = pullSchema
  .extend({
    head: z.string(),
    into: z.string(),
    mergedAs: commitIdSchema.nullable(),
    /** A forge closes a pull request when the branch that it is for is deleted. */
    isBaseGone: z.boolean(),
  })
  .nullable();
export type PullEnding = z.infer<typeof pullEndingSchema>;

/** What a `poll` lane has found out about one pull request. A part that it has not looked at is left out. */
const readingSchema = z.object({
  task: z.string(),
  /** The head that the lane was told of. A reading counts only while that is still the last one known. */
  knownHead: z.string().nullable(),
  ending: pullEndingSchema.optional(),
  isReopened: z.boolean().optional(),
  moved: branchStateSchema.optional(),
  isAdrift: z.boolean().optional(),
  triedAgainst: z.string().optional(),
  stamp: z.string().optional(),
  obstacle: z.string().nullable().optional(),
  remarks: z.array(remarkSchema).optional(),
  /** Red CI and conflicts, each with an id by which it is not reported again. */
  refusals: z.array(z.object({ id: z.string(), failure: failureSchema })).optional(),
});
export type Reading = z.infer<typeof readingSchema>;

/** `head` is the target's, and holds every merge that the readings tell of. */
const polledSchema = z.object({ code: z.literal("polled"), head: commitIdSchema, readings: z.array(readingSchema) });

/** The successes of the lanes that work with a forge. */
export const FORGE_RESULTS = [foundIssuesSchema, foundRemarksSchema, ...DELIVERY_RESULTS, polledSchema] as const;
