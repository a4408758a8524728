import { Draft } from "../draft/draft.ts";
import {
  attemptOf,
  attemptsOf,
  findAttempt,
  hasLiveLane,
  isAtWork,
  liveLanesOf,
  retriesOf,
  retriesOfAll,
  type TaskAtWork,
} from "../draft/owner-queries.ts";
import type { Rule } from "../draft/rule.ts";
import { groundsFor, isChecksOnly } from "../lane-kinds/review-brief.ts";
import { traitsOf } from "../plan/mode.ts";
import { FOLLOWS_ACCEPTED, JUDGES_DOUBTS, JUDGES_IN_STEPS } from "../protocol/capabilities.ts";
import { asksReviewAgent } from "../protocol/review-assignments.ts";
import type { Owner } from "../records/owner.ts";
import type { LaneKind } from "../records/states.ts";
import { ownersOf, type Task } from "../records/task.ts";
import { standsOnAcceptedWork } from "../rules/accepted-work/follow.ts";
import { waitsForFollowers } from "../rules/accepted-work/offer.ts";
import { waitsForBase } from "../rules/accepted-work/unready-base.ts";
import { choiceFor } from "../rules/agents/choose-agent.ts";
import { agentsToTry } from "../rules/agents/fallback.ts";
import { entrantsOf, finalistsOf, isContestDue, isInContest, openContest } from "../rules/contest/entrants.ts";
import { isSitting, seatsStillDue } from "../rules/review/panel.ts";
import { parkRun } from "../rules/run/halt.ts";
import { laneOverrun } from "../rules/run/run-budgets.ts";
import { openLane, type LaneFields } from "./open-lane.ts";

// Which lanes a task needs now. That is one, except during a contest and while a panel sits.

interface DueLane {
  kind: LaneKind;
  owner: Owner;
  work: TaskAtWork;
}

/** For the tasks that rules have asked to be looked at again. */
export function* openTaskLanes(draft: Draft): Rule {
  const tasks = [...draft.toRevisit].filter(
    ({ status }) => status.state === "building" || status.state === "reviewing",
  );
  // One read of each kind for all of them, in place of one for each lane that is opened.
  yield* attemptsOf(draft, tasks);
  yield* liveLanesOf(draft, tasks.flatMap(ownersOf));
  yield* retriesOfAll(draft, tasks.flatMap(ownersOf));

  for (const task of tasks) {
    // These wait for the lanes that are being stopped.
    if (task.skip !== null || task.handover !== null || task.isStopping) continue;
    for (const due of yield* lanesDue(draft, task)) {
      if (yield* mustWait(draft, due)) continue;
      const overrun = laneOverrun(draft.run);
      if (overrun) return yield* parkRun(draft, "nothing", overrun);
      yield* openLane(draft, yield* fieldsOf(draft, due));
    }
  }
}

function* lanesDue(draft: Draft, task: Task): Rule<DueLane[]> {
  const work = { task, attempt: yield* attemptOf(draft, task) };
  if (isInContest(work)) return yield* lanesOfContest(draft, task);
  if (isSitting(task))
    return (yield* seatsStillDue(draft, work)).map((owner) => ({ kind: "panel_review", owner, work }));
  if (yield* isAtWork(draft, task)) return [];

  const kind = nextLaneKind(work);
  if (kind !== "build" || !isContestDue(work)) return [{ kind, owner: work.attempt.id, work }];
  openContest(draft, work);
  return yield* lanesOfContest(draft, task);
}

function nextLaneKind({ task, attempt }: TaskAtWork): LaneKind {
  if (task.status.state === "reviewing") return "review";
  if (attempt.handedIn !== null) return "adopt";
  if (task.replan.state === "due") return "plan";
  const { work } = traitsOf(task.spec);
  const needsTriage = work === "triage" || task.spec.suspect !== undefined;
  if (needsTriage && attempt.triage === null) return "triage";
  return work === "advise" ? "advise" : "build";
}

/** A pick needs an owner, and that is the first finalist. */
function* lanesOfContest(draft: Draft, task: Task): Rule<DueLane[]> {
  const [picker] = finalistsOf(task) ?? [];
  const due: DueLane[] = [];
  for (const entrant of entrantsOf(task)) {
    const kind = entrant === picker ? "pick" : KIND_FOR_STAGE[entrant.stage];
    const attempt = yield* findAttempt(draft, entrant.attempt);
    if (kind) due.push({ kind, owner: attempt.id, work: { task, attempt } });
  }
  return due;
}

const KIND_FOR_STAGE: Partial<Record<string, LaneKind>> = { building: "build", checking: "review" };

function* mustWait(draft: Draft, { kind, owner, work }: DueLane): Rule<boolean> {
  const { task, attempt } = work;
  if ((yield* hasLiveLane(draft, owner)) || !(yield* mayGoOn(draft, task, owner))) return true;
  if ((yield* waitsForFollowers(draft, task)) || (yield* waitsForBase(draft, work))) return true;
  const isBuilding = task.status.state === "building" && kind !== "review" && kind !== "pick";
  return draft.run.isHeadStale && attempt.isStale && isBuilding;
}

/** A run that only stops new work still gives what has been built one review, so that it can land. */
function* mayGoOn(draft: Draft, task: Task, owner: Owner): Rule<boolean> {
  const { halt } = draft.run;
  if (halt === null) return true;
  if (halt.stops !== "new_work" || task.status.state !== "reviewing") return false;
  return (yield* retriesOf(draft, owner)).lastFailure === null;
}

function* fieldsOf(draft: Draft, { kind, owner, work }: DueLane): Rule<LaneFields> {
  const { task, attempt } = work;
  const fields = { kind, owner, task: task.id, round: attempt.round, priority: task.priority };
  const agents = agentsToTry(draft, choiceFor(draft.run, fields, work));
  if (kind === "adopt") return fields;
  if (kind === "build" && standsOnAcceptedWork(work)) return { ...fields, ...agents, needs: [FOLLOWS_ACCEPTED] };
  if (kind !== "review") return { ...fields, ...agents };

  // A review may run no agent, and may need more of its worker than the plan's settings do.
  const grounds = yield* groundsFor(draft, work);
  const stopsAtChecks = isChecksOnly(work, grounds);
  const needs = [
    ...(grounds.doubts.length > 0 ? [JUDGES_DOUBTS] : []),
    ...(stopsAtChecks || grounds.concerns.length + grounds.rebuttals.length > 0 ? [JUDGES_IN_STEPS] : []),
  ];
  return { ...fields, ...(asksReviewAgent(grounds) && !stopsAtChecks && agents), needs };
}
