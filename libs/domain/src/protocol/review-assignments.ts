import { z } from "zod";
import { hasReviewer } from "../plan/roles.ts";
import { concernSchema } from "../records/concern.ts";
import { rebuttalSchema } from "../records/finding.ts";
import { flakeSchema } from "../records/flake.ts";
import { changeSchema, taskBriefSchema, taskOutlineSchema } from "./briefs.ts";

// The assignments of the lanes that judge a task's work.

/** All that a review agent is told of one commit. */
const reviewBriefSchema = taskBriefSchema.extend({
  /** The builder's own account, and its evidence when it says that nothing needed changing. */
  summary: z.string().nullable(),
  evidence: z.string().nullable(),
  rebuttals: z.array(rebuttalSchema).default([]),
  /** A person made the latest commit, and the summary ends with their own words. */
  isByPerson: z.boolean().default(false),
  /** What earlier lanes have found: checks that have flaked with this work, and concerns about this very commit. */
  doubts: z.array(flakeSchema).default([]),
  concerns: z.array(concernSchema).default([]),
  /** Tasks whose work may be in the base, and has yet to pass the gate. */
  follows: z.array(z.string()).default([]),
  /** Unfinished tasks that are near it in the plan. */
  neighbours: z.array(taskOutlineSchema).default([]),
  focus: z.string().nullable().default(null),
});
export type ReviewBrief = z.infer<typeof reviewBriefSchema>;

export const reviewSchema = reviewBriefSchema.extend({
  kind: z.literal("review"),
  /** Other lanes will ask the agents, if anyone does. This one reports `passed` in place of `accepted`. */
  isChecksOnly: z.boolean().default(false),
  /** The review agent need not wait for the checks. */
  isBesideChecks: z.boolean().default(false),
  /** Git alone has made the change, so no builder can have lowered the gate with it. */
  isByGit: z.boolean().default(false),
});
export type ReviewAssignment = z.infer<typeof reviewSchema>;

/** For one of a panel's reviewers. The commit has passed its checks. */
export const panelReviewSchema = reviewBriefSchema.extend({ kind: z.literal("panel_review"), panelSize: z.number() });
export type PanelReviewAssignment = z.infer<typeof panelReviewSchema>;

/** For the agent that picks the best of several attempts, each of which has passed its checks. */
export const pickSchema = taskBriefSchema.extend({
  kind: z.literal("pick"),
  choices: z.array(
    z.object({
      change: changeSchema,
      summary: z.string().nullable(),
      evidence: z.string().nullable(),
      concerns: z.array(concernSchema),
    }),
  ),
});
export type PickAssignment = z.infer<typeof pickSchema>;

/**
 * A routine task is judged by its checks alone, unless they leave doubts, or its builder says that there was nothing to
 * do, or has something to say against a finding.
 */
export function asksReviewAgent(
  brief: Pick<ReviewBrief, "task" | "settings" | "evidence" | "doubts" | "concerns" | "rebuttals">,
): boolean {
  const { task, settings, evidence, doubts, concerns, rebuttals } = brief;
  if (task.risk !== "routine" || evidence !== null || doubts.length + rebuttals.length > 0) return true;
  return concerns.length > 0 && hasReviewer(task, settings);
}
