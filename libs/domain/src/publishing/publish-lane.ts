import type { LaneBasics, PublishAssignment } from "../lanes/assignment.ts";
import { backOff } from "../lanes/back-off.ts";
import { reasonFor, remedyFor } from "../lanes/causes.ts";
import { isFailure, type LaneResult } from "../lanes/results.ts";
import type { Reason } from "../refusal.ts";
import type { Draft } from "../run/draft.ts";
import { isComplete, type Lane } from "../run/records.ts";
import type { Rule } from "../run/rule.ts";
import { known } from "../tasks/change.ts";
import { accountOf, pullRequestAccount } from "./account.ts";
import { changePublishing } from "./state.ts";

/** A forge takes about a second for each, and a landing may be waiting for the slot. */
const COMMENTS_PER_LANE = 20;

/** Whatever happens after the claim makes another lane owed. */
export function takeDue(draft: Draft): void {
  const { due } = draft.run.publishing;
  const rest = due.slice(COMMENTS_PER_LANE);
  changePublishing(draft, { begun: true, sending: due.slice(0, COMMENTS_PER_LANE), due: rest, owed: false });
}

export function* assignPublishing(draft: Draft, basics: LaneBasics): Rule<PublishAssignment> {
  const { id, settings, target, base, head, usage, halt, publishing } = draft.run;
  const listed = publishing.standing === null ? null : yield* draft.everyTask();
  const tasks = listed?.toSorted((a, b) => a.position - b.position).map(accountOf);
  const stage = halt?.into === "cancelled" ? "cancelled" : isComplete(draft.run) ? "complete" : "unfinished";
  return {
    ...basics,
    kind: "publish",
    account: {
      id,
      title: settings.title ?? null,
      base: known(base, "the run's base"),
      target,
      cost_usd: usage.cost_usd,
    },
    head,
    comments: (yield* draft.tasks(publishing.sending)).map(accountOf),
    pullRequest: tasks ? pullRequestAccount(tasks, stage) : null,
  };
}

export function publishingEnded(draft: Draft, lane: Lane, result: LaneResult): void {
  const { settings, halt, publishing } = draft.run;
  if (!isFailure(result)) {
    const pullRequest = (result.code === "published" && result.pullRequest) || publishing.pullRequest;
    if (pullRequest !== publishing.pullRequest) draft.emit("run.pull_request", { message: pullRequest });
    const owed = publishing.owed || publishing.due.length > 0;
    return changePublishing(draft, { owed, sending: [], deferrals: 0, failure: null, pullRequest });
  }

  // They go last, so that an issue which the forge keeps refusing does not keep the others from their turn.
  changePublishing(draft, { sending: [], due: [...new Set([...publishing.due, ...publishing.sending])], owed: true });
  const remedy = remedyFor(result.code);
  if (remedy === "start_again") return;
  const deferrals = publishing.deferrals + 1;
  if (remedy !== "deferrals" || deferrals > settings.limits.deferrals || halt?.into === "cancelled")
    return giveUpPublishing(draft, reasonFor(result), publishing.owed);
  changePublishing(draft, { deferrals, failure: reasonFor(result, backOff(draft.now, deferrals, lane)) });
}

/** The work goes on. But the run then needs a person instead of being done, unless a later lane gets through. */
export function giveUpPublishing(draft: Draft, failure: Reason, hasNews = false): void {
  changePublishing(draft, { owed: hasNews, failure });
}
