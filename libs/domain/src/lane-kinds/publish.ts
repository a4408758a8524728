import { Draft } from "../draft/draft.ts";
import { findDelivery } from "../draft/owner-queries.ts";
import type { Rule } from "../draft/rule.ts";
import { known } from "../known.ts";
import { pullRequestAccount, type PullRequestAccount, type TaskAccount } from "../protocol/accounts.ts";
import type { PublishAssignment } from "../protocol/assignment.ts";
import type { Delivery } from "../records/delivery.ts";
import { isComplete, type Run } from "../records/run.ts";
import { forgetFailures, stopTrying } from "../rules/lanes/renew-retries.ts";
import type { LaneKindRules, PublishOrder } from "./lane-kind.ts";

/** A forge takes about a second for each, and a landing may be waiting for the slot. */
const COMMENTS_PER_LANE = 20;

/** Makes the forge show the run as it stands. It runs beside the work, and never holds that up. */
export const publishLane: LaneKindRules<"publish"> = {
  station: "land",

  /** Whatever happens after the claim makes another lane owed. */
  *onClaim(draft) {
    const delivery = yield* deliveryOf(draft);
    const [sending, due] = [delivery.due.slice(0, COMMENTS_PER_LANE), delivery.due.slice(COMMENTS_PER_LANE)];
    draft.deliveries.change(delivery, { hasBegun: true, isOwed: false, sending, due });
  },

  *assign(draft, _lane, basics) {
    const { id, settings, target, base, head, usage } = draft.run;
    const { sending, standing } = yield* deliveryOf(draft);
    const title = settings.title ?? null;
    return {
      ...basics,
      kind: "publish",
      account: { id, title, base: known(base, "the run's base"), target, cost_usd: usage.cost_usd },
      head,
      commentOn: sending,
      pullRequestStage: standing === null ? null : pullRequestStage(draft.run),
    };
  },

  onSuccess: {
    *published(draft, lane, result) {
      const delivery = yield* deliveryOf(draft);
      const pullRequest = result.pullRequest || delivery.pullRequest;
      if (pullRequest !== delivery.pullRequest) draft.emit("run.pull_request", { message: pullRequest });
      draft.deliveries.change(delivery, {
        isOwed: delivery.isOwed || delivery.due.length > 0,
        sending: [],
        pullRequest,
      });
      yield* forgetFailures(draft, lane.owner);
    },
  },

  *onFailure(draft, lane, { next, failure, reason }) {
    const delivery = yield* deliveryOf(draft);
    // They go last, so that an issue which the forge keeps refusing does not keep the others from their turn.
    draft.deliveries.change(delivery, { sending: [], due: [...new Set([...delivery.due, ...delivery.sending])] });

    // A cancel waits for one try, and not for a forge that is down.
    const wasLastTry = draft.run.halt?.into === "cancelled" && failure.code !== "lane.stopped";
    if (next === "retry" && !wasLastTry) return draft.deliveries.change(delivery, { isOwed: true });

    // The work goes on. But the run then needs a person instead of being done, unless news earns a lane that gets through.
    const hasNews = lane.claimedAt !== null && delivery.isOwed;
    draft.deliveries.change(delivery, { isOwed: hasNews });
    yield* stopTrying(draft, lane.owner, { code: reason.code, message: reason.message, remedy: { type: "resume" } });
  },
};

function* deliveryOf(draft: Draft): Rule<Delivery> {
  return known(yield* findDelivery(draft), "the run's delivery");
}

function pullRequestStage(run: Run): PullRequestAccount["stage"] {
  if (run.halt?.into === "cancelled") return "cancelled";
  return isComplete(run) ? "complete" : "unfinished";
}

/** `tasks` holds at least those to comment on, and every task of the run if there is a pull request to keep. */
export function publishAssignment(order: PublishOrder, tasks: readonly TaskAccount[]): PublishAssignment {
  const { commentOn, pullRequestStage: stage, ...rest } = order;
  return {
    ...rest,
    comments: commentOn.flatMap((id) => tasks.find((task) => task.id === id) ?? []),
    pullRequest: stage === null ? null : pullRequestAccount(tasks, stage),
  };
}
