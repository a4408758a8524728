import { Draft } from "../../draft/draft.ts";
import { retriesOfAll, verdictsOn, type TaskAtWork } from "../../draft/owner-queries.ts";
import type { Rule } from "../../draft/rule.ts";
import { known } from "../../known.ts";
import { panelOf } from "../../plan/roles.ts";
import type { Failure } from "../../records/failure.ts";
import type { Lane } from "../../records/lane.ts";
import { seatNumberOf, seatsOf, type SeatId } from "../../records/owner.ts";
import type { Task } from "../../records/task.ts";
import type { Verdict } from "../../records/verdict.ts";
import { outdateLanesOfTask } from "../lanes/close-lane.ts";
import { forgetFailures, setLastFailure } from "../lanes/renew-retries.ts";
import { applyRetryPolicy } from "../lanes/retry-policy.ts";
import { addToTally } from "../tally.ts";
import { parkTask } from "../tasks/move-task.ts";
import { sendBack } from "../tasks/send-back.ts";
import { changeTask } from "../tasks/task-status.ts";
import { acceptWork } from "./accept-work.ts";

// Each reviewer of a panel has a seat, with a lane and retries of its own. The panel decides when the last has spoken.

/** One message has to hold several rounds of them. A reviewer names again whatever a round has left unmended. */
const MOST_FINDINGS = 48;

export function isSitting({ panel }: Task): boolean {
  return panel !== null && panel.sitsAfter !== null;
}

function seatsAt({ run }: Draft, { task, attempt }: TaskAtWork): SeatId[] {
  return seatsOf(attempt.id, panelOf(run.settings, task.spec).length);
}

/** For work that has just passed its checks. */
export function* convenePanel(draft: Draft, work: TaskAtWork): Rule {
  const { task, attempt } = work;
  const seats = seatsAt(draft, work);
  for (const seat of seats) yield* forgetFailures(draft, seat);
  yield* setLastFailure(draft, attempt.id, null);
  const panel = { seats: Math.max(seats.length, task.panel?.seats ?? 0), sitsAfter: draft.run.tally.verdicts };
  changeTask(draft, task, { panel });
  addToTally(draft, { lanesGranted: seats.length });
}

/** For when the plan names other reviewers. The task's review then begins anew. */
export function* dismissPanel(draft: Draft, task: Task): Rule {
  if (task.panel === null || !isSitting(task)) return;
  changeTask(draft, task, { panel: { ...task.panel, sitsAfter: null } });
  draft.toRevisit.add(task);
  yield* outdateLanesOfTask(draft, task);
}

/** Those that have neither spoken in this sitting nor given up. */
export function* seatsStillDue(draft: Draft, work: TaskAtWork): Rule<SeatId[]> {
  const haveSpoken = new Set((yield* wordsOfSitting(draft, work)).map(({ seat }) => seat));
  const seats = seatsAt(draft, work);
  const retries = yield* retriesOfAll(draft, seats);
  return seats.filter((seat, index) => !haveSpoken.has(seatNumberOf(seat)) && !retries[index]?.hasGivenUp);
}

/** `lane` is that of the seat which has just spoken, or given up. */
export function* concludeIfAllHaveSpoken(draft: Draft, work: TaskAtWork, lane: Lane): Rule {
  if ((yield* seatsStillDue(draft, work)).length > 0) return;
  const { task, attempt } = work;
  const words = yield* wordsOfSitting(draft, work);
  const seats = seatsAt(draft, work);

  const refusals = words.flatMap(({ failure }) => failure ?? []);
  if (refusals.length > 0) {
    const failure = oneRefusal(refusals, seats.length);
    const { limits } = draft.run.settings;
    return yield* sendBack(draft, work, yield* applyRetryPolicy(draft, { lane, failure, owner: attempt.id, limits }));
  }
  if (words.length === seats.length)
    return yield* acceptWork(draft, work, "agent", words.flatMap(({ summary }) => summary ?? []).join("\n"));

  // Silence is no acceptance.
  const silent = (yield* retriesOfAll(draft, seats)).find(({ hasGivenUp }) => hasGivenUp);
  const reason = known(silent?.lastFailure, "why a reviewer has given no verdict");
  parkTask(draft, task, { ...reason, remedy: { type: "retry", task: task.id } });
}

/** In the order of the seats. */
function* wordsOfSitting(draft: Draft, { task, attempt }: TaskAtWork): Rule<Verdict[]> {
  const after = known(task.panel?.sitsAfter, `the sitting on task ${task.id}`);
  const words = (yield* verdictsOn(draft, attempt.id)).filter(({ seat, number }) => seat !== null && number > after);
  return words.toSorted((a, b) => (a.seat ?? 0) - (b.seat ?? 0));
}

/** The builder gets every reviewer's findings together, and pays one round for them. */
function oneRefusal(refusals: readonly Failure[], size: number): Failure {
  const share = Math.floor(MOST_FINDINGS / refusals.length);
  const disputes = refusals.flatMap((refusal) => refusal.disputes?.slice(0, share) ?? []);
  const howMany = refusals.length === 1 ? `1 of ${size} reviewers has` : `${refusals.length} of ${size} reviewers have`;
  return {
    code: "review.rejected",
    message: `${howMany} sent it back. ${known(refusals[0], "a refusal").message}`,
    findings: refusals.flatMap(({ findings = [] }) => findings.slice(0, share)),
    ...(disputes.length > 0 && { disputes }),
  };
}
