import { Draft } from "../../draft/draft.ts";
import type { TaskAtWork } from "../../draft/owner-queries.ts";
import { known } from "../../known.ts";
import { nextAttemptId } from "./begin-attempt.ts";
import { enterStage } from "./move-task.ts";
import { changeTask } from "./task-status.ts";

/**
 * The attempt's tests have been seen to fail. A new attempt starts from them, so its builder has a conversation of its
 * own, budgets of its own, and the first rung of the ladder.
 */
export function handTestsOn(draft: Draft, { task, attempt }: TaskAtWork): void {
  const { commit } = known(attempt.work, `the tests of task ${task.id}`);
  const tests = { base: known(attempt.base, `the base of task ${task.id}`).commit, commit };
  const id = nextAttemptId(task);
  draft.attempts.add({ ...attempt, id, tests, rung: 0, builders: [] });
  changeTask(draft, task, { attempt: id });
  draft.emit("task.tests_written", { task: task.id, message: `The tests of commit ${commit} fail, as they should.` });
  enterStage(draft, task, "building");
}
