import { Draft } from "../draft/draft.ts";
import { attemptsOf, type TaskAtWork } from "../draft/owner-queries.ts";
import type { Rule } from "../draft/rule.ts";
import { findTasks } from "../draft/task-queries.ts";
import { known } from "../known.ts";
import type { BuildAssignment } from "../protocol/assignment.ts";
import type { Attempt, Base } from "../records/attempt.ts";
import { firstToLand } from "../records/task.ts";
import { stackUnder } from "../rules/pull-requests/footing.ts";
import { changeOf } from "./briefs.ts";

/**
 * Settles what a builder works on: its old base, or else the target's head with the work of the tasks that it follows.
 * A task that is stacked on a pull request takes the head of that one's branch in place of the target's.
 */
export function* chooseBase(draft: Draft, { task, attempt }: TaskAtWork): Rule {
  const head = (yield* stackUnder(draft, task))?.head ?? known(draft.run.head, "the target's head");
  if (attempt.work === null) {
    const base: Base = { commit: head, assumes: [] };
    draft.attempts.change(attempt, { base, beganOn: task.follows, isStale: true });
    // A person's work began when they took the task, and not now.
    if (attempt.handedIn === null) draft.attempts.change(attempt, { landingsBefore: draft.run.tally.landings });
  }
  if (attempt.base?.commit === head && task.follows.length === 0) draft.attempts.change(attempt, { isStale: false });
  if (!attempt.isStale) return draft.attempts.change(attempt, { nextBase: null });

  const leaders = firstToLand(yield* findTasks(draft, task.follows), Infinity);
  const attempts = yield* attemptsOf(draft, leaders);
  const assumes = [...attempts.values()].map((each) => ({ task: each.task, work: changeOf(each).work }));
  draft.attempts.change(attempt, { nextBase: { commit: head, assumes } });
}

/** The commit is made by the builder's lane, which reports it with its first save. */
export function* describeNextBase(
  draft: Draft,
  { isStale, nextBase }: Attempt,
): Rule<Pick<BuildAssignment, "mergeOnto" | "accepted">> {
  if (!isStale || nextBase === null) return { mergeOnto: null, accepted: [] };
  const leaders = yield* findTasks(
    draft,
    nextBase.assumes.map(({ task }) => task),
  );
  const attempts = yield* attemptsOf(draft, leaders);
  const accepted = nextBase.assumes.map(({ task, work }) => ({
    id: task,
    change: { ...changeOf(known(attempts.get(task), `the attempt at task ${task}`)), work },
  }));
  return { mergeOnto: nextBase.commit, accepted };
}
