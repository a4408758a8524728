import { z } from "zod";
import type { AgentSpec } from "../plan/agent-spec.ts";
import type { Check } from "../plan/command-schemas.ts";
import { changeSchema, planPart } from "./briefs.ts";

/** An accepted task, for a lane that makes its commit or checks it. */
export const batchEntrySchema = z.object({
  id: z.string(),
  title: z.string(),
  /** It lands as a merge commit, and is not squashed. */
  isSync: z.boolean(),
  change: changeSchema,
  /** Its own checks, and those of the tasks that have landed since it started. */
  checks: z.array(planPart<Check>()),
  /** Those of `checks` that are not its own. */
  inheritedChecks: z.array(planPart<Check>()).default([]),
  /** Tasks that have to be in the stack before it. */
  follows: z.array(z.string()).default([]),
  /** Tasks that it was built on, and whose checks it may therefore have made obsolete. */
  beganOn: z.array(z.string()).default([]),
  /** The builder's account of the change. */
  summary: z.string().nullable().default(null),
  /** Who built it. Null where git alone made it. */
  agent: planPart<AgentSpec>().nullable().default(null),
  /** The person whose own commit it is, as `Name <email>`. */
  author: z.string().nullable().default(null),
  /** That person's trailers, and one for each other person who has worked on it. */
  trailers: z.array(z.string()).default([]),
  /** The commit that it undoes. */
  reverts: z.string().nullable().default(null),
  /** Whether a doubt about it can be put to a review agent. */
  hasReviewer: z.boolean().default(false),
  /** The refs of its lanes, as `laneRef` names them, to delete once it has landed. */
  refs: z.array(z.string()),
});
export type BatchEntry = z.infer<typeof batchEntrySchema>;
