import { landingsOf, stackOf, type Candidate } from "@laneway/domain";
import { z } from "zod";
import { verdictReportSchema } from "./attempts.ts";

export const commitReportSchema = z.object({
  commit: z.string(),
  task: z.string(),
  title: z.string(),
  round: z.number(),
  review: z.string().nullable().describe("What the review said when it accepted the change."),
  doubts: z.array(verdictReportSchema).describe("Its flaky checks, weakened tests and protected paths."),
  paths: z.array(z.string()).describe("The files that it changes. Empty once the diffs are pruned."),
});
export type CommitReport = z.infer<typeof commitReportSchema>;

export const candidateReportSchema = z.object({
  number: z.number(),
  stage: z.string().describe("open, stacked, green, red or recorded. Later versions may add others."),
  tip: z.string().nullable().describe("Null until its commits are made."),
  tasks: z.array(z.string()),
  conflicts: z.array(z.string()).describe("Tasks that were left out, and go back when it lands."),
  message: z.string().nullable().describe("Why it is red."),
});
export type CandidateReport = z.infer<typeof candidateReportSchema>;

export function describeCandidate(candidate: Candidate): CandidateReport {
  const { id, status } = candidate;
  const stack = stackOf(candidate);
  return {
    number: Number(id.slice("candidate:".length)),
    stage: status.state,
    tip: stack?.tip ?? null,
    tasks: landingsOf([candidate]).map(({ task }) => task),
    conflicts: stack?.conflicts?.map(({ task }) => task) ?? [],
    message: status.state === "red" ? status.failure.message : null,
  };
}
