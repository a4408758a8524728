import { z } from "zod";
import { askedSchema } from "../records/remark.ts";

// What a `watch` lane is told.

/** An issue of the repository that has a task, which is `open`, or has ended with its work `done` or `undone`. */
const takenIssueSchema = z.object({
  issue: z.int(),
  standing: z.enum(["open", "done", "undone"]),
  target: z.string(),
  /** This watch took it, and has not let go of it. */
  isOwn: z.boolean(),
});
export type TakenIssue = z.infer<typeof takenIssueSchema>;

/** What has been done about some remarks. `commit` is null when nothing has changed. */
export const answerToRemarksSchema = z.object({
  asked: z.array(askedSchema),
  commit: z.string().nullable(),
  summary: z.string().nullable(),
});
export type AnswerToRemarks = z.infer<typeof answerToRemarksSchema>;

const issuesBriefSchema = z.object({
  type: z.literal("issues"),
  labels: z.array(z.string()),
  milestone: z.string().nullable(),
  taken: z.array(takenIssueSchema),
});
export type IssuesBrief = z.infer<typeof issuesBriefSchema>;

const pullRequestBriefSchema = z.object({
  type: z.literal("pull_request"),
  number: z.int(),
  stamp: z.string().nullable(),
  heard: z.array(z.string()),
  /** One for each follow-up task that has ended. */
  answers: z.array(answerToRemarksSchema.extend({ task: z.string() })),
});
export type PullRequestBrief = z.infer<typeof pullRequestBriefSchema>;

export const watchBriefSchema = z.discriminatedUnion("type", [issuesBriefSchema, pullRequestBriefSchema]);
export type WatchBrief = z.infer<typeof watchBriefSchema>;
