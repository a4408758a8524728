import { Draft } from "../../draft/draft.ts";
import type { TaskAtWork } from "../../draft/owner-queries.ts";
import { allowedPaths } from "../../plan/generated.ts";
import { scopeSchema } from "../../plan/task-schema.ts";
import type { BranchState } from "../../records/forge-results.ts";
import type { TaskPullRequest } from "../../records/task-pull-request.ts";
import { inScope } from "../../scope/scope.ts";
import { respecify } from "../tasks/add-tasks.ts";

/** What the task's branch holds becomes its work, whoever has put it there. The task is not in flight. */
export function takeBranch(
  draft: Draft,
  { task, attempt }: TaskAtWork,
  pull: TaskPullRequest,
  branch: BranchState,
): void {
  const { head, base, theirPaths } = branch;
  const work = { commit: head, ref: `refs/heads/${pull.branch}`, conflicts: [] };
  // The commit that held the tests alone is no part of the branch, so they count as given in the form that they have there.
  const tests = attempt.tests && { base, commit: head };
  draft.attempts.change(attempt, { work, tests, base: { commit: base, assumes: [] } });
  draft.pullRequests.change(pull, { head, stamp: null, triedAgainst: null, obstacle: null });

  // The next review would otherwise have the builder undo what a person has done outside the task's scope.
  const outside = theirPaths.filter((path) => !inScope(allowedPaths(task.spec, draft.run.settings), path));
  if (outside.length === 0) return;
  const widened = scopeSchema.safeParse([...task.spec.scope, ...outside]).data;
  // A name may have characters that mean something else in a scope, and there may be too many.
  const scope = widened && outside.every((path) => inScope(widened, path)) ? widened : ["**"];
  respecify(draft, task, { ...task.spec, scope });
}
