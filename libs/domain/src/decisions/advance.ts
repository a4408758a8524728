import { Draft } from "../draft/draft.ts";
import { liveLanes } from "../draft/owner-queries.ts";
import type { Rule } from "../draft/rule.ts";
import { isFinished, isWorking } from "../records/states.ts";
import { endOffers, offerAcceptedTasks } from "../rules/accepted-work/offer.ts";
import { settleContests } from "../rules/contest/close-contest.ts";
import { chooseDuty } from "../rules/duties/next-duty.ts";
import { abandonOutdatedCandidates } from "../rules/landing/outdated-candidates.ts";
import { narrowDownRed } from "../rules/landing/red-candidate.ts";
import { stopLane } from "../rules/lanes/close-lane.ts";
import { settleEndedPullRequests, settleStacks } from "../rules/pull-requests/settle-pull-requests.ts";
import { parkRun } from "../rules/run/halt.ts";
import { costOverrun } from "../rules/run/run-budgets.ts";
import { setRunStatus } from "../rules/run/run-status.ts";
import { budgetOverrun } from "../rules/run/shared-budgets.ts";
import { syncIfDue } from "../rules/sync/sync-task.ts";
import { finishSkips } from "../rules/tasks/finish-skips.ts";
import { finishHandovers } from "../rules/tasks/hand-over.ts";
import { startTasks } from "../rules/tasks/start-tasks.ts";
import { comeToRest } from "./come-to-rest.ts";
import { openGateLanes } from "./open-gate-lanes.ts";
import { openDeliveryLane, openDutyLane } from "./open-lanes.ts";
import { openPullRequestLanes } from "./open-pull-request-lanes.ts";
import { openTaskLanes } from "./open-task-lanes.ts";
import { retryLook } from "./watching/watch-lanes.ts";

/** The end of every decision: opens whatever it has unblocked, and sees whether the run has come to rest. */
export function* advance(draft: Draft): Rule {
  const { run } = draft;
  if (isFinished(run.status.state)) return;
  if (run.status.state === "watching") return yield* retryLook(draft);
  // A skip may have waited for the end of a pull request, and a merged one for the skip of a dependency.
  do yield* finishSkips(draft);
  while (yield* settleEndedPullRequests(draft));
  yield* finishHandovers(draft);
  yield* settleContests(draft);
  yield* settleStacks(draft);
  yield* settleGate(draft);
  if (run.approvalDue) yield* awaitApproval(draft);
  if (isWorking(run.status.state)) {
    yield* syncIfDue(draft);
    yield* chooseDuty(draft);
  }

  const mayStartAgents = isWorking(run.status.state) && run.prepared && !run.approvalDue;
  // Agents may still be at work in a run that is waiting for an approval, or for its place again.
  const areAgentsAtWork = run.tally.runningLanes > 0 && run.status.state !== "paused";
  if (mayStartAgents || areAgentsAtWork) yield* enforceCost(draft);
  if (mayStartAgents) {
    yield* startWhatCanStart(draft);
    yield* openTaskLanes(draft);
    yield* openDutyLane(draft);
  }
  yield* openGateLanes(draft);
  yield* openPullRequestLanes(draft);
  yield* openDeliveryLane(draft);
  if (run.tally.liveLanes === 0) yield* comeToRest(draft);
}

/** Follows up on the tasks that have joined the gate or left it, and on what its lanes have found. */
function* settleGate(draft: Draft): Rule {
  yield* endOffers(draft);
  yield* abandonOutdatedCandidates(draft);
  yield* narrowDownRed(draft);
  // That may have sent a task back.
  yield* endOffers(draft);
  yield* offerAcceptedTasks(draft);
}

function* startWhatCanStart(draft: Draft): Rule {
  if (draft.run.halt !== null) return;
  yield* startTasks(draft);
  // A task that was accepted before it had to wait goes straight back to the gate, and others can then start on it.
  while (yield* offerAcceptedTasks(draft)) yield* startTasks(draft);
}

/** A running lane was given the plan that was approved, so it may finish. One that is claimed now would get the new. */
function* awaitApproval(draft: Draft): Rule {
  const { status, halt } = draft.run;
  if (halt === null && (isWorking(status.state) || status.state === "queued"))
    setRunStatus(draft, { state: "proposed" });
  for (const lane of yield* liveLanes(draft)) {
    const runsPlansCommands = lane.kind !== "prepare" && lane.kind !== "publish";
    if (lane.state === "startable" && runsPlansCommands) yield* stopLane(draft, lane);
  }
}

/** Landing costs nothing, so a run that has only landing left may finish. */
function* enforceCost(draft: Draft): Rule {
  const { tally, duty } = draft.run;
  const needsAgents = duty !== null || tally.ready + tally.inFlight > tally.landing;
  if (!needsAgents) return;
  // The run's own limit comes first, since waiting does not lift that one.
  const overrun = costOverrun(draft.run) ?? (yield* budgetOverrun(draft));
  if (overrun) yield* parkRun(draft, "agents", overrun);
}
