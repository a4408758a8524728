import { Draft } from "../../draft/draft.ts";
import type { TaskAtWork } from "../../draft/owner-queries.ts";
import { known } from "../../known.ts";
import { attemptsAtOnce } from "../../plan/judging.ts";
import { isWritingTests } from "../../records/attempt.ts";
import type { Entrant, EntrantStatus, Task } from "../../records/task.ts";
import { addToTally } from "../tally.ts";
import { nextAttemptId } from "../tasks/begin-attempt.ts";
import { changeTask } from "../tasks/task-status.ts";

// With `best_of`, a task's first build is a contest. Each entrant is built and checked apart, and one goes on.

/** An entrant is built, and checked once or, with a doubt, twice. */
const LANES_PER_ENTRANT = 3;

/** The entrants of the task's contest, or none unless that is open. */
export function entrantsOf({ contest }: Task): readonly Entrant[] {
  return contest?.isOpen ? contest.entrants : [];
}

export function isInContest({ task }: Pick<TaskAtWork, "task">): boolean {
  return entrantsOf(task).length > 0;
}

/** For an attempt that is about to get a builder. A restart's attempt is as untouched as the first. */
export function isContestDue({ task, attempt }: TaskAtWork): boolean {
  if (attemptsAtOnce(task.spec) === 1 || isWritingTests(task.spec, attempt)) return false;
  const hasEntered = task.contest?.entrants.some((entrant) => entrant.attempt === attempt.id);
  return !hasEntered && attempt.builders.length === 0 && attempt.people.length === 0;
}

/** Each rival starts from where the task's attempt stands. */
export function openContest(draft: Draft, { task, attempt }: TaskAtWork): void {
  const rivals = Array.from({ length: attemptsAtOnce(task.spec) - 1 }, (_, index) => nextAttemptId(task, index));
  for (const id of rivals) draft.attempts.add({ ...attempt, id });
  const entrants = [attempt.id, ...rivals].map((id): Entrant => ({ attempt: id, stage: "building" }));
  changeTask(draft, task, { contest: { isOpen: true, entrants } });
  addToTally(draft, { lanesGranted: LANES_PER_ENTRANT * entrants.length });
}

export function moveEntrant(draft: Draft, { task, attempt }: TaskAtWork, status: EntrantStatus): void {
  const contest = known(task.contest, `the contest of task ${task.id}`);
  const entrants = contest.entrants.map((each) =>
    each.attempt === attempt.id ? { attempt: attempt.id, ...status } : each,
  );
  changeTask(draft, task, { contest: { ...contest, entrants } });
  draft.toRevisit.add(task);
}

/** Those that have passed their checks, once no other is still being built or checked. */
export function finalistsOf(task: Task): Entrant[] | null {
  const entrants = entrantsOf(task);
  if (entrants.length === 0 || entrants.some(({ stage }) => stage === "building" || stage === "checking")) return null;
  return entrants.filter(({ stage }) => stage === "passed");
}
