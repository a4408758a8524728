import { sha256 } from "../digest.ts";
import { formatDuration, later } from "../duration.ts";
import type { Draft } from "../run/draft.ts";
import { parkRun } from "../run/halt.ts";
import type { Lane } from "../run/records.ts";
import type { Rule } from "../run/rule.ts";
import type { Failure } from "./causes.ts";

const LONGEST_BACK_OFF_MS = 60_000;
const DEFAULT_HOLD_MS = 60_000;
const SHORTEST_HOLD_MS = 1000;
const LONGEST_HOLD_MS = 7 * 86_400_000;

/** Up to 2 s, 4 s, 8 s and so on. The jitter comes from the lane's id, which keeps the decision pure. */
export function backOff(now: Date, deferrals: number, lane: Lane): Date {
  const jitter = 0.5 + Number.parseInt(sha256(lane.id).slice(0, 4), 16) / 0x20000;
  return later(now, Math.round(Math.min(1000 * 2 ** deferrals, LONGEST_BACK_OFF_MS) * jitter));
}

/** Holds the lane's agent across its pool, and parks the run when that has gone on for longer than it may wait. */
export function* holdAgent(draft: Draft, lane: Lane, failure: Failure, limitedSince: Date): Rule {
  const holdMs = Math.min(Math.max(failure.retryAfterMs ?? DEFAULT_HOLD_MS, SHORTEST_HOLD_MS), LONGEST_HOLD_MS);
  const until = later(draft.now, holdMs);
  if (lane.agent !== null) draft.holdAgent({ pool: lane.pool, agent: lane.agent, until });

  const { wait } = draft.run.settings.limits;
  if (until <= later(limitedSince, wait)) return;
  yield* parkRun(draft, "new_work", {
    code: "agent.rate_limited",
    message: `${failure.message} That is past the ${formatDuration(wait)} that limits.wait allows.`,
    action: `When the limit has passed: laneway resume ${draft.run.id}`,
    until: until.toISOString(),
  });
}
