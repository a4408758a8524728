import { attemptNumber, findingSchema, type Attempt, type Failure, type Task, type Verdict } from "@laneway/domain";
import { z } from "zod";

// Where these schemas have text and not a list of choices, later versions may add values.

export const verdictReportSchema = z.object({
  round: z.number(),
  commit: z.string().nullable(),
  judge: z.string().describe("Such as scope, check, git, agent, panelist or person."),
  seat: z.number().nullable().describe("A panelist's place on the panel, from 1."),
  result: z.string().describe("accepted, refused or doubted."),
  code: z.string().nullable().describe("Why it was refused or doubted, such as check.failed or check.weakened."),
  message: z.string().nullable(),
  findings: z.array(findingSchema),
  files: z.array(z.string()).describe("The tests that were weakened, or the protected paths that were changed."),
  output: z.string().nullable(),
});
export type VerdictReport = z.infer<typeof verdictReportSchema>;

export const attemptReportSchema = z.object({
  number: z.number(),
  standing: z
    .string()
    .describe("current or dropped. While `best_of` is undecided: building, checking, passed, set_aside or stuck."),
  round: z.number(),
  builders: z.array(z.string()).describe("The agents that have built on it. The latest is last."),
  work: z.string().nullable(),
  summary: z.string().nullable(),
  verdicts: z.array(verdictReportSchema).describe("Oldest first."),
});
export type AttemptReport = z.infer<typeof attemptReportSchema>;

export function describeAttempt(task: Task, attempt: Attempt, verdicts: readonly Verdict[]): AttemptReport {
  const entrant = task.contest?.isOpen ? task.contest.entrants.find((each) => each.attempt === attempt.id) : undefined;
  return {
    number: attemptNumber(attempt),
    standing: entrant?.stage ?? (task.attempt === attempt.id ? "current" : "dropped"),
    round: attempt.round,
    builders: attempt.builders.map(({ name }) => name),
    work: attempt.work?.commit ?? null,
    summary: attempt.summary,
    verdicts: verdicts.filter((verdict) => verdict.attempt === attempt.id).map(describeVerdict),
  };
}

export function describeVerdict(verdict: Verdict): VerdictReport {
  const { round, commit, judge, seat, result } = verdict;
  const nothing = { code: null, message: null, findings: [], files: [], output: null };
  return { round, commit, judge, seat, result, ...nothing, ...groundsOf(verdict) };
}

function groundsOf({ summary, failure, flake, concern }: Verdict): Partial<VerdictReport> {
  if (failure) return groundsOfRefusal(failure);
  if (flake) {
    const message = `The check \`${flake.run}\` has both failed and passed on the same files.`;
    return { code: "check.flaky", message, output: flake.output };
  }
  if (concern?.type === "weakened") {
    const message = "The change passes its checks only with its own edits to tests, or to what defines a check.";
    return { code: "check.weakened", message, files: concern.files, output: concern.output };
  }
  if (concern) return { code: "path.protected", message: "The plan protects this path.", files: concern.files };
  return { message: summary };
}

function groundsOfRefusal({ code, message, findings = [], output }: Failure): Partial<VerdictReport> {
  return { code, message, findings, output: output ?? null };
}
