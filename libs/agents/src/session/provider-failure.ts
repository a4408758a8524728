import { LaneFailure } from "@laneway/domain";
import type { Caveat } from "../login/log-in.ts";

/** An agent sits out a shorter wait by itself, which keeps its conversation. */
export const PATIENCE_MS = 30_000;

const REFUSED_LOGIN =
  /\b401\b|unauthori[sz]ed|unauthenticated|authentication (failed|required)|(invalid|incorrect|missing)[\w -]{0,20}(api[ _-]?key|token)|api[ _-]?key[\w ]{0,12}(not valid|invalid|missing|expired)|not logged in|(log|sign) in again|missing environment variable/i;
const CLOSED_ACCOUNT =
  /disabled organi[sz]ation|organi[sz]ation has (been )?disabled|account (is on hold|has been (deactivated|suspended))|IneligibleTier|no longer supported for Gemini Code Assist/i;
/** Google says "exceeded your current quota" of a limit per minute too, so those words count only from OpenAI. */
const NO_MONEY =
  /credit balance is too low|out of credits|insufficient[ _](quota|credits|balance)|spend(ing)?[ _](cap|limit)|reached your specified (workspace )?API usage limits|Quota exceeded\. Check your plan|exceeded your current quota.*openai\.com|To use Codex with your ChatGPT plan/i;
const BUSY = /\b529\b|overloaded|at capacity|capacity is unavailable|experiencing high (demand|load)/i;
const LIMIT = /\b429\b|rate[ _-]?limit|usage limit|too many requests|quota|resource[ _]exhausted/i;
const WAIT = /(?:retry|try again|reset|resets) (?:in|after) ((?:\d+(?:\.\d+)? ?[a-z]+[ ,]*)+)/i;
const UNIT_MS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };

const quoted = (said: string): string => said.trim().slice(0, 1000);

export function loginRefused(said: string): LaneFailure {
  return new LaneFailure({
    code: "agent.auth",
    message: `The agent is not logged in, or its key was refused: ${quoted(said)}`,
  });
}

export function agentIsOutdated({ message, action }: Caveat): LaneFailure {
  return new LaneFailure({ code: "agent.spawn_failed", message: `${message}\n${action}` });
}

export function moneyRanOut(said: string): LaneFailure {
  return new LaneFailure({
    code: "agent.quota",
    message: `The agent's account has no credit left, or has reached its spending cap: ${quoted(said)}`,
  });
}

export function limitReached(said: string, waitMs: number | undefined): LaneFailure {
  return holdAgent(`The agent has reached its provider's limit: ${quoted(said)}`, waitMs);
}

export function providerIsBusy(said: string, waitMs?: number): LaneFailure {
  return holdAgent(`The agent's provider is overloaded: ${quoted(said)}`, waitMs);
}

function holdAgent(message: string, waitMs: number | undefined): LaneFailure {
  const retryAfterMs = waitMs === undefined ? undefined : Math.max(0, Math.round(waitMs));
  return new LaneFailure({ code: "agent.rate_limited", message, retryAfterMs });
}

/** `systemic` unless the task itself may be the cause, as when the model has run out of turns. */
export function agentFailed(said: string, systemic = true): LaneFailure {
  return new LaneFailure({ code: "agent.failed", message: `The agent failed: ${quoted(said)}`, systemic });
}

/** The wait that a sentence such as "Please retry in 1h 5m" names. */
export function waitNamedIn(said: string): number | undefined {
  const parts = [...(WAIT.exec(said)?.[1] ?? "").toLowerCase().matchAll(/([\d.]+) ?(ms|[smhd])/g)];
  if (parts.length === 0) return undefined;
  return parts.reduce((sum, [, amount, unit = ""]) => sum + Number(amount) * (UNIT_MS[unit] ?? 0), 0);
}

/** Only for an error that the agent's program reports. What a model or a tool prints may speak of a 401 too. */
export function failureFrom(said: string, status?: number | null, waitMs = waitNamedIn(said)): LaneFailure {
  // A cap whose end is named passes by itself, like any other limit.
  if (status === 402 || (NO_MONEY.test(said) && waitMs === undefined)) return moneyRanOut(said);
  if (status === 429 || NO_MONEY.test(said)) return limitReached(said, waitMs);
  if (status === 401 || REFUSED_LOGIN.test(said) || CLOSED_ACCOUNT.test(said)) return loginRefused(said);
  if (status === 529 || BUSY.test(said)) return providerIsBusy(said, waitMs);
  return LIMIT.test(said) ? limitReached(said, waitMs) : agentFailed(said);
}
