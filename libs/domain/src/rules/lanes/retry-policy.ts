import { Draft } from "../../draft/draft.ts";
import { retriesOf } from "../../draft/owner-queries.ts";
import type { Rule } from "../../draft/rule.ts";
import { formatDuration, later } from "../../duration.ts";
import type { Limits } from "../../plan/limits-schema.ts";
import { locksAgentOut, responseTo, type Failure, type FailureResponse } from "../../records/failure.ts";
import { isConclusive } from "../../records/lane-result.ts";
import type { Lane } from "../../records/lane.ts";
import { ownsGateLanes, type Owner } from "../../records/owner.ts";
import type { Reason, Remedy } from "../../records/reason.ts";
import type { Retries, SpentKey } from "../../records/retries.ts";
import type { HaltReach } from "../../records/run.ts";
import { fallBack, firstFreeAt } from "../agents/fallback.ts";
import { backOff } from "./back-off.ts";

const FIRST_GUESSED_HOLD_MS = 60_000;
const LONGEST_GUESSED_HOLD_MS = 15 * 60_000;
const SHORTEST_HOLD_MS = 1000;
const LONGEST_HOLD_MS = 7 * 86_400_000;

/**
 * A failure, and what the retry policy has made of it. The rules of the lane's kind carry that out.
 *
 * - `retry`: the owner gets another lane, as soon as it may.
 * - `give_up`: the owner's budget is gone, or only a person can help it.
 * - `park_run`: the cause would stop any other lane of the run too.
 */
export type Setback = { failure: Failure; reason: Reason } & (
  | { next: "retry" | "give_up" }
  | { next: "park_run"; stops: HaltReach }
);

export interface FailedLane {
  lane: Lane;
  failure: Failure;
  /** Who pays. That is the lane's owner, except where a landing refuses one of its tasks. */
  owner: Owner;
  limits: Limits;
}

/** The one retry policy, for every owner and every kind of lane. It spends what the failure calls for. */
export function* applyRetryPolicy(draft: Draft, failed: FailedLane): Rule<Setback> {
  const { failure } = failed;
  const response = responseFor(failed);
  if (response === "start_again") return retry(failure);
  if (locksAgentOut(failure.code) && fallBack(draft, failed.lane, failure)) return retry(failure);

  const retries = yield* retriesOf(draft, failed.owner);
  const setback = yield* respond(draft, retries, failed, response);
  // A hold is kept for the whole pool, and is no back-off of this owner's, so its time is left out here.
  const lastFailure = setback.next === "retry" ? setback.reason : reasonOf(failure, setback.reason.remedy);
  draft.retries.change(retries, { lastFailure });
  if (isConclusive(failure)) draft.retries.change(retries, { waitingSince: null });
  return setback;
}

/** The gate has no agent that could do better on a second try. Only time helps it, such as for a registry to come back. */
function responseFor({ failure, owner }: FailedLane): FailureResponse {
  const response = responseTo(failure.code);
  return response === "attempts" && ownsGateLanes(owner) ? "deferrals" : response;
}

function* respond(
  draft: Draft,
  retries: Retries,
  failed: FailedLane,
  response: Exclude<FailureResponse, "start_again">,
): Rule<Setback> {
  const { lane, failure, limits } = failed;
  switch (response) {
    case "attempts":
      return spend(draft, retries, `attempts.${lane.kind}`) < limits.attempts ? retry(failure) : giveUp(failure);
    case "refine_rounds":
    case "conflicts":
      return spend(draft, retries, response) <= limits[response] ? retry(failure) : giveUp(failure);
    case "deferrals": {
      const deferrals = spend(draft, retries, "deferrals");
      return deferrals > limits.deferrals ? giveUp(failure) : retry(failure, backOff(draft.now, deferrals, lane));
    }
    case "wait": {
      const until = backOff(draft.now, spend(draft, retries, "waits"), lane);
      return mayWaitUntil(draft, retries, until) ? retry(failure, until) : giveUp(failure);
    }
    case "hold_agent":
      return yield* holdAgent(draft, retries, failed);
    case "park_task":
      return giveUp(failure);
    case "park_run":
      return { next: "park_run", stops: "agents", failure, reason: reasonOf(failure, remedyForRun(failure)) };
  }
}

function retry(failure: Failure, until?: Date): Setback {
  const reason = reasonOf(failure, { type: "wait" });
  return { next: "retry", failure, reason: until ? { ...reason, until: until.toISOString() } : reason };
}

function giveUp(failure: Failure): Setback {
  return { next: "give_up", failure, reason: reasonOf(failure, { type: "resume" }) };
}

function reasonOf({ code, message, isHidden }: Failure, remedy: Remedy): Reason {
  return { code, message, remedy, ...(isHidden && { isHidden }) };
}

/** A run's target cannot be amended, so a wrong one can only be cancelled. */
function remedyForRun({ code }: Failure): Remedy {
  return { type: code === "target.default_branch" ? "cancel" : "resume" };
}

/** Returns how much of that has now been spent. */
function spend(draft: Draft, retries: Retries, key: SpentKey): number {
  const count = (retries.spent[key] ?? 0) + 1;
  draft.retries.change(retries, { spent: { ...retries.spent, [key]: count } });
  return count;
}

/** Waiting spends no budget, so `limits.wait` bounds it, from the first failure of an unbroken series. */
function mayWaitUntil(draft: Draft, retries: Retries, until: Date): boolean {
  const waitingSince = retries.waitingSince ?? draft.now;
  draft.retries.change(retries, { waitingSince });
  return until <= later(waitingSince, draft.run.settings.limits.wait);
}

/** Holds the lane's agent across its pool, since other lanes would only meet the same limit. */
function* holdAgent(draft: Draft, retries: Retries, { lane, failure, limits }: FailedLane): Rule<Setback> {
  const wantedMs = failure.retryAfterMs ?? guessHoldMs(draft, retries);
  const holdMs = Math.min(Math.max(wantedMs, SHORTEST_HOLD_MS), LONGEST_HOLD_MS);
  const holdEnds = later(draft.now, holdMs);
  if (lane.agent !== null) draft.holds.push({ pool: lane.pool, agent: lane.agent, until: holdEnds });
  const until = yield* firstFreeAt(draft, lane, holdEnds);
  if (mayWaitUntil(draft, retries, until)) return retry(failure);

  const reason: Reason = {
    code: failure.code,
    message: `${failure.message} That is past the ${formatDuration(limits.wait)} that limits.wait allows.`,
    remedy: { type: "resume" },
    until: until.toISOString(),
  };
  return { next: "park_run", stops: "new_work", failure, reason };
}

/** For a provider that names no time. Each hold lasts as long as the owner has waited so far, so the holds double. */
function guessHoldMs({ now }: Draft, { waitingSince }: Retries): number {
  const waitedMs = now.getTime() - (waitingSince ?? now).getTime();
  return Math.min(Math.max(waitedMs, FIRST_GUESSED_HOLD_MS), LONGEST_GUESSED_HOLD_MS);
}
