import { Draft } from "../draft/draft.ts";
import type { Attempt } from "../records/attempt.ts";
import type { Concern } from "../records/concern.ts";
import type { Failure } from "../records/failure.ts";
import type { Flake } from "../records/flake.ts";
import { NO_GROUNDS, type Judge, type Ruling, type Verdict } from "../records/verdict.ts";
import { addToTally } from "./tally.ts";

/** What a verdict is about. */
export type Judged = Pick<Verdict, "attempt" | "round" | "commit">;

export function workOf({ id, round, work }: Attempt): Judged {
  return { attempt: id, round, commit: work?.commit ?? null };
}

export function recordAcceptance(draft: Draft, judged: Judged, judge: Judge, summary: string | null): void {
  addVerdict(draft, judged, judge, { ...NO_GROUNDS, result: "accepted", summary });
}

/** Its findings may also become lessons. */
export function recordRefusal(draft: Draft, judged: Judged, failure: Failure, judge: Judge = judgeOf(failure)): void {
  addVerdict(draft, judged, judge, { ...NO_GROUNDS, result: "refused", failure });
  if (draft.run.settings.lessons) draft.learning.findings.push(...(failure.findings ?? []));
}

export function recordDoubts(draft: Draft, judged: Judged, flakes: readonly Flake[]): void {
  for (const flake of flakes) addVerdict(draft, judged, "check", { ...NO_GROUNDS, result: "doubted", flake });
}

export function recordConcerns(draft: Draft, judged: Judged, concerns: readonly Concern[]): void {
  for (const concern of concerns) addVerdict(draft, judged, "check", { ...NO_GROUNDS, result: "doubted", concern });
}

export function recordPanelistsWord(draft: Draft, judged: Judged, seat: number, ruling: Ruling): void {
  addVerdict(draft, judged, "panelist", ruling, seat);
}

function addVerdict(draft: Draft, judged: Judged, judge: Judge, ruling: Ruling, seat: number | null = null): void {
  addToTally(draft, { verdicts: 1, doubts: ruling.result === "doubted" ? 1 : 0 });
  // A conflict says nothing of how well the work was done.
  const ratesWork = ruling.result !== "doubted" && ["scope", "check", "agent"].includes(judge);
  const firstWorkOf = ratesWork ? markBuilderJudged(draft, judged) : null;
  const { id: runId, tally } = draft.run;
  draft.verdicts.add({ runId, number: tally.verdicts, ...judged, judge, seat, firstWorkOf, ...ruling });
}

/** Returns the name of the work's builder, unless its work at this attempt has been judged before. */
function markBuilderJudged(draft: Draft, judged: Judged): string | null {
  // Whoever records a verdict on an attempt has loaded it.
  const attempt = judged.attempt === null ? undefined : draft.attempts.get(judged.attempt);
  const builder = attempt?.author?.type === "agent" ? attempt.builders.at(-1) : undefined;
  if (!attempt || !builder || builder.isJudged) return null;
  draft.attempts.change(attempt, { builders: attempt.builders.with(-1, { ...builder, isJudged: true }) });
  return builder.name;
}

function judgeOf({ code }: Failure): Judge {
  if (code === "review.rejected") return "agent";
  if (code === "merge.conflict") return "git";
  return code.startsWith("check.") || code === "proof.missing" ? "check" : "scope";
}
