import { z } from "zod";
import { askedSchema } from "../records/remark.ts";
import { batchEntrySchema } from "./batch-entry.ts";
import { laneBasicsSchema } from "./briefs.ts";

// For the lanes of a run that has `pull_request: per_task`.

export const deliverSchema = laneBasicsSchema.extend({
  kind: z.literal("deliver"),
  entry: batchEntrySchema,
  issue: z.int().nullable(),
  /** What the review said of the work, and what has been added to the summary since it was last delivered. */
  review: z.string().nullable(),
  roundSummary: z.string().nullable(),

  branch: z.string(),
  /** The head of that branch which the work accounts for. On top of it may be people's commits, and a lost lane's. */
  knownHead: z.string().nullable(),
  /** The branch to be merged into, and the one that the pull request was last given. */
  into: z.string(),
  wasInto: z.string().nullable(),
  pull: z.discriminatedUnion("state", [
    z.object({ state: z.literal("open"), number: z.int() }),
    /** `replaces` is one that has ended already. */
    z.object({ state: z.literal("opening"), mayExist: z.boolean(), replaces: z.int().nullable() }),
  ]),
  unanswered: z.array(askedSchema),
});
export type DeliverAssignment = z.infer<typeof deliverSchema>;

/** One whose task waits for it, and that is to be read in full. */
const followedSchema = z.object({
  into: z.string(),
  /** The commit from which its change is measured. */
  base: z.string(),
  heard: z.array(z.string()),
  stamp: z.string().nullable(),
  triedAgainst: z.string().nullable(),
  obstacle: z.string().nullable(),
  pushedAgoMs: z.number(),
  mayMerge: z.boolean(),
  /** The lane refs to delete once it has been merged. */
  refs: z.array(z.string()),
});
export type Followed = z.infer<typeof followedSchema>;

const polledPullSchema = z.object({
  task: z.string(),
  branch: z.string(),
  /** Null for one that may have been opened without a lane having said so. */
  number: z.int().nullable(),
  knownHead: z.string().nullable(),
  isWithdrawn: z.boolean(),
  isEnding: z.boolean(),
  /** Null while its task is in a round, or parked. Then only its end is of interest. */
  followed: followedSchema.nullable(),
});
export type PolledPull = z.infer<typeof polledPullSchema>;

export const pollSchema = laneBasicsSchema.extend({
  kind: z.literal("poll"),
  head: z.string(),
  /** Those that were read longest ago come first. */
  pulls: z.array(polledPullSchema),
  /** Since any of them was last read. Null if none has been. */
  readAgoMs: z.number().nullable(),
  everyMs: z.number(),
});
export type PollAssignment = z.infer<typeof pollSchema>;
