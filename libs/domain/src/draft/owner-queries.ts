import { known } from "../known.ts";
import type { Attempt } from "../records/attempt.ts";
import { inChainOrder, isUndecided, type Candidate, type CandidateStack } from "../records/candidate.ts";
import type { Delivery } from "../records/delivery.ts";
import type { Lane, LeaseKey } from "../records/lane.ts";
import { attemptOfOwner, type AttemptId, type Owner } from "../records/owner.ts";
import { NO_FAILURES, type Retries } from "../records/retries.ts";
import { ownersOf, type Task } from "../records/task.ts";
import type { Verdict } from "../records/verdict.ts";
import { Draft } from "./draft.ts";
import { read, type Rule } from "./rule.ts";
import { findTask } from "./task-queries.ts";

// Queries for the owners of lanes, and for what belongs to them. Like those for tasks, they show this decision's changes.

/** Nothing can be stored for an owner that this decision has made, which spares a question. */
function mayHaveStoredRows(draft: Draft, owner: Owner): boolean {
  return !draft.attempts.wasAdded(owner) && !draft.candidates.wasAdded(owner);
}

/** In the order of `ids`. */
export function* findAttempts(draft: Draft, ids: readonly AttemptId[]): Rule<Attempt[]> {
  const missing = ids.filter((id) => draft.attempts.get(id) === undefined);
  if (missing.length > 0) draft.attempts.adopt(yield* read((source) => source.attempts(missing)));
  return ids.flatMap((id) => draft.attempts.get(id) ?? []);
}

export function* findAttempt(draft: Draft, id: AttemptId): Rule<Attempt> {
  const [attempt] = yield* findAttempts(draft, [id]);
  return known(attempt, id);
}

/** The attempts of those of the tasks that have started, by the task's id. */
export function* attemptsOf(draft: Draft, tasks: readonly Task[]): Rule<Map<string, Attempt>> {
  const ids = tasks.flatMap(({ attempt }) => attempt ?? []);
  return new Map((yield* findAttempts(draft, ids)).map((attempt) => [attempt.task, attempt]));
}

/** For a task that has started. */
export function* attemptOf(draft: Draft, task: Task): Rule<Attempt> {
  return known((yield* attemptsOf(draft, [task])).get(task.id), `the attempt at task ${task.id}`);
}

/** A task, with the attempt that a rule is about. */
export interface TaskAtWork {
  task: Task;
  attempt: Attempt;
}

/** For a lane that an attempt owns, or a seat on its panel. */
export function* workOfLane(draft: Draft, lane: Lane): Rule<TaskAtWork> {
  const task = yield* findTask(draft, known(lane.task, `the task of lane ${lane.id}`));
  return { task, attempt: yield* findAttempt(draft, attemptOfOwner(lane.owner)) };
}

/** Oldest first. Null asks for the verdicts on the whole run. */
export function* verdictsOn(draft: Draft, attempt: AttemptId | null): Rule<Verdict[]> {
  if (draft.verdicts.isFirstAsking(attempt ?? "run"))
    draft.verdicts.adopt(yield* read((source) => source.verdicts(attempt)));
  return draft.verdicts.where((verdict) => verdict.attempt === attempt).toSorted((a, b) => a.number - b.number);
}

/** The undecided candidates, from the one that stands on the target's head upwards. */
export function* chainOf(draft: Draft): Rule<Candidate[]> {
  if (draft.run.tally.candidates > 0 && draft.candidates.isFirstAsking("undecided"))
    draft.candidates.adopt(yield* read((source) => source.undecidedCandidates()));
  return inChainOrder(draft.candidates.where(isUndecided));
}

/** The candidate that stands on the target's head. */
export function* nextCandidate(draft: Draft): Rule<Candidate | undefined> {
  return (yield* chainOf(draft))[0];
}

/** The commits of a candidate that is past the point of no return, if there is one. */
export function* recordedStack(draft: Draft): Rule<CandidateStack | null> {
  const status = (yield* nextCandidate(draft))?.status;
  return status?.state === "recorded" ? status.stack : null;
}

/** Whether the task is past the point of no return. */
export function* isBeingPushed(draft: Draft, { id, status }: Task): Rule<boolean> {
  if (status.state !== "landing") return false;
  return (yield* recordedStack(draft))?.landings.some(({ task }) => task === id) ?? false;
}

export function* findDelivery(draft: Draft): Rule<Delivery | undefined> {
  if (draft.deliveries.isFirstAsking("the run's")) {
    const stored = yield* read((source) => source.delivery());
    if (stored) draft.deliveries.adopt([stored]);
  }
  return draft.deliveries.get(draft.run.id);
}

/** In the order of `owners`. One that has no stored row gets a blank one, which is stored only if it is changed. */
export function* retriesOfAll(draft: Draft, owners: readonly Owner[]): Rule<Retries[]> {
  const missing = owners.filter((owner) => draft.retries.get(owner) === undefined);
  const wanted = missing.filter((owner) => mayHaveStoredRows(draft, owner));
  if (wanted.length > 0) draft.retries.adopt(yield* read((source) => source.retries(wanted)));
  draft.retries.adopt(missing.map((owner) => ({ runId: draft.run.id, owner, ...NO_FAILURES })));
  return owners.flatMap((owner) => draft.retries.get(owner) ?? []);
}

export function* retriesOf(draft: Draft, owner: Owner): Rule<Retries> {
  const [retries] = yield* retriesOfAll(draft, [owner]);
  return known(retries, `the retries of ${owner}`);
}

export function* findLane(draft: Draft, id: string): Rule<Lane | undefined> {
  const stored = draft.lanes.get(id) ? undefined : yield* read((source) => source.lane(id));
  if (stored) draft.lanes.adopt([stored]);
  return draft.lanes.get(id);
}

/** The lane, if this key holds it now. A worker whose lease has been ended changes nothing any more. */
export function* heldLane(draft: Draft, { lane: id, tokenHash }: LeaseKey): Rule<Lane | null> {
  const lane = yield* findLane(draft, id);
  return lane?.state === "claimed" && lane.tokenHash === tokenHash ? lane : null;
}

/** Oldest first. */
export function* liveLanes(draft: Draft): Rule<Lane[]> {
  if (draft.run.tally.liveLanes === 0) return [];
  if (draft.lanes.isFirstAsking("live")) draft.lanes.adopt(yield* read((source) => source.liveLanes()));
  return draft.lanes.where(({ state }) => state !== "ended").toSorted((a, b) => a.number - b.number);
}

export function* liveLanesOf(draft: Draft, owners: readonly Owner[]): Rule<Lane[]> {
  if (draft.run.tally.liveLanes === 0 || owners.length === 0) return [];
  const wanted = owners.filter((owner) => mayHaveStoredRows(draft, owner) && draft.lanes.isFirstAsking(owner));
  if (wanted.length > 0) draft.lanes.adopt(yield* read((source) => source.liveLanesOf(wanted)));
  const asked = new Set(owners);
  return draft.lanes.where(({ state, owner }) => state !== "ended" && asked.has(owner));
}

export function* hasLiveLane(draft: Draft, owner: Owner): Rule<boolean> {
  return (yield* liveLanesOf(draft, [owner])).length > 0;
}

/** Whether any of its attempts, or any seat on its panel, has a live lane. */
export function* isAtWork(draft: Draft, task: Task): Rule<boolean> {
  return (yield* liveLanesOf(draft, ownersOf(task))).length > 0;
}
