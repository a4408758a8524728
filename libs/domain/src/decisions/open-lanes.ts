import { Draft } from "../draft/draft.ts";
import { hasLiveLane } from "../draft/owner-queries.ts";
import type { Rule } from "../draft/rule.ts";
import { later } from "../duration.ts";
import { isWorking } from "../records/states.ts";
import { choiceFor } from "../rules/agents/choose-agent.ts";
import { agentsToTry } from "../rules/agents/fallback.ts";
import { noteNews } from "../rules/delivery/note-news.ts";
import { finishDuty, roundOfRun } from "../rules/duties/next-duty.ts";
import { renewRetries } from "../rules/lanes/renew-retries.ts";
import { isQuotaLeft } from "../rules/lessons/curate.ts";
import { parkRun } from "../rules/run/halt.ts";
import { laneOverrun } from "../rules/run/run-budgets.ts";
import { openLane, type LaneFields } from "./open-lane.ts";

// For duties and the delivery: whether it needs a lane now, and of which kind.

/** A cancellation must not hang on a reviewer that is not there. */
const LAST_WORD_WAIT_MS = 30_000;

export function* openDutyLane(draft: Draft): Rule {
  const { duty, halt } = draft.run;
  if (duty === null || halt !== null || (yield* hasLiveLane(draft, `run:${duty}`))) return;
  if (duty === "curate" && !(yield* isQuotaLeft())) return yield* finishDuty(draft, duty);
  const overrun = laneOverrun(draft.run);
  if (overrun) return yield* parkRun(draft, "nothing", overrun);
  const lane = { kind: duty, owner: `run:${duty}` } as const;
  const agents = agentsToTry(draft, choiceFor(draft.run, lane));
  yield* openLane(draft, { ...lane, ...agents, round: yield* roundOfRun(draft) });
}

export function* openDeliveryLane(draft: Draft): Rule {
  const { status, prepared, halt } = draft.run;
  const delivery = yield* noteNews(draft);
  if (!delivery?.isOwed || halt?.into === "cancelled") return;
  const hasStarted = isWorking(status.state) && (prepared || delivery.hasBegun);
  if (hasStarted && !(yield* hasLiveLane(draft, "delivery"))) yield* openPublishLane(draft, {});
}

/** For a run whose tasks have been cancelled. True if it has to wait for a lane that tells the forge so. */
export function* openLastDeliveryLane(draft: Draft): Rule<boolean> {
  const delivery = yield* noteNews(draft);
  if (!delivery?.hasBegun || !delivery.isOwed) return false;
  yield* renewRetries(draft, ["delivery"]);
  yield* openPublishLane(draft, { expiresAt: later(draft.now, LAST_WORD_WAIT_MS) });
  return true;
}

function openPublishLane(draft: Draft, fields: Partial<LaneFields>): Rule {
  // It shares its slots with landing, which goes first.
  return openLane(draft, { kind: "publish", owner: "delivery", priority: 1, ...fields });
}
