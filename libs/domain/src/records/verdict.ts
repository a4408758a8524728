import type { Concern } from "./concern.ts";
import type { Failure } from "./failure.ts";
import type { Flake } from "./flake.ts";
import type { AttemptId } from "./owner.ts";

/**
 * `scope` stands for all that is refused by a look at the change alone, and `git` for a merge that fails. A `panelist`
 * decides nothing alone: what a whole panel comes to is one more verdict, whose judge is `agent`. The `forge` speaks for
 * all that comes back from a pull request: its reviewers, its CI, a conflict, and its merge.
 */
export type Judge = "scope" | "check" | "git" | "agent" | "panelist" | "person" | "forge";

/** Each ruling has one of these. */
export const NO_GROUNDS = { summary: null, failure: null, flake: null, concern: null } as const;
type Only<Grounds> = Readonly<Omit<typeof NO_GROUNDS, keyof Grounds> & Grounds>;

export type Ruling =
  | Only<{ result: "accepted"; summary: string | null }>
  /** The failure holds the findings, and the end of a check's output. */
  | Only<{ result: "refused"; failure: Failure }>
  /** A check has flaked for the first time in its repository, so the work may be the cause. The review agent decides. */
  | Only<{ result: "doubted"; flake: Flake }>
  | Only<{ result: "doubted"; concern: Concern }>;

/** One judge's word on one commit. It never changes, and says nothing about any other commit. */
export type Verdict = Ruling & {
  readonly runId: string;
  /** Its place among the run's verdicts. */
  readonly number: number;
  /** Null for a final review, which judges the whole run. */
  readonly attempt: AttemptId | null;
  readonly round: number;
  /** Null when there was none yet, as when a builder's very first save was refused. */
  readonly commit: string | null;
  readonly judge: Judge;
  /** Set for a panelist. */
  readonly seat: number | null;
  /** Set when this is the first word on an agent's work at the attempt: that agent's name. */
  readonly firstWorkOf: string | null;
};

export type Refused = Extract<Verdict, { result: "refused" }>;

// Each of these takes the verdicts on one attempt, or those on the run, oldest first.

export function refusalsIn(verdicts: readonly Verdict[]): Refused[] {
  return verdicts.filter((verdict): verdict is Refused => verdict.result === "refused" && verdict.judge !== "panelist");
}

/** What the review said when it accepted this very commit. */
export function reviewOf(verdicts: readonly Verdict[], commit: string | null): string | null {
  const latest = verdicts.findLast(
    ({ result, judge }) => result === "accepted" && judge !== "person" && judge !== "panelist",
  );
  return latest?.commit === commit ? latest.summary : null;
}

/** The flakes since a review agent last accepted the work. A refusal settles none, as the next round may not mend them. */
export function openDoubts(verdicts: readonly Verdict[]): Flake[] {
  const settled = verdicts.findLastIndex(({ result, judge }) => result === "accepted" && judge === "agent");
  return verdicts.slice(settled + 1).flatMap(({ flake }) => flake ?? []);
}

export function hasOpenFindings(verdicts: readonly Verdict[]): boolean {
  return verdicts.findLast(({ judge }) => judge === "agent")?.result === "refused";
}

export function concernsAbout(verdicts: readonly Verdict[], commit: string): Concern[] {
  return verdicts.flatMap((verdict) => (verdict.commit === commit ? (verdict.concern ?? []) : []));
}

export function isApprovedByPerson(verdicts: readonly Verdict[], commit: string): boolean {
  return verdicts.some((verdict) => verdict.judge === "person" && verdict.commit === commit);
}
