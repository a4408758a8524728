import { Draft } from "../../draft/draft.ts";
import type { Rule } from "../../draft/rule.ts";
import { findTask, findTasks } from "../../draft/task-queries.ts";
import { traitsOf } from "../../plan/mode.ts";
import type { Plan } from "../../plan/schema.ts";
import { taskIdSchema, taskSchema, type TaskSpec } from "../../plan/task-schema.ts";
import type { Run } from "../../records/run.ts";
import { isFinished } from "../../records/states.ts";
import { landedCommitOf, landingNumberOf, type Task } from "../../records/task.ts";
import { Refusal } from "../../refusal.ts";
import { wrongState } from "./guards.ts";

// A finished task never changes. So undoing it, or doing it again, is a run of its own on the same target.

/** The plan of a run that undoes what the task has landed. A split task's parts are undone in turn, the last first. */
export function* planRevert(draft: Draft, id: string): Rule<Plan> {
  const task = yield* findTask(draft, id);
  if (!isFinished(task.status.state)) throw wrongState(task, "It has not landed. Skip it instead.");
  const landed = yield* landedWithin(draft, task);
  if (landed.length === 0) throw refusal(`Task ${id} has landed no commit, so there is nothing to revert.`);

  const tasks: TaskSpec[] = [];
  for (const each of landed.toReversed()) {
    const { title, scope, risk, agents } = each.spec;
    if (traitsOf(each.spec).mergeMethod === "merge") throw refusal(`Task ${each.id} is a merge of base.`);
    const previous = tasks.at(-1);
    const depends_on = previous ? [previous.id] : [];
    const fields = { id: revertId(each), title: `Revert "${title}"`, depends_on, reverts: landedCommitOf(each) };
    tasks.push({ ...taskSchema.parse(fields), scope, risk, ...(agents && { agents }) });
  }
  return followUpPlan(draft.run, `Revert ${id} of run ${draft.run.id}`, tasks);
}

/** The plan of a run that does the task again, on top of whatever it has landed. */
export function* planRedo(draft: Draft, id: string, note: string): Rule<Plan> {
  const task = yield* findTask(draft, id);
  if (!isFinished(task.status.state)) throw wrongState(task, "It is not finished, so tell it instead.");
  if (traitsOf(task.spec).work !== "build")
    throw refusal(`Task ${id} has the mode ${task.spec.mode}, and so makes no change of its own.`);

  const commits = (yield* landedWithin(draft, task)).map(landedCommitOf);
  const history =
    commits.length > 0
      ? `This task has been done once, in commit ${commits.join(", ")}, which your worktree holds. Do it again: replace whatever of that work goes against the note below, and keep the rest.`
      : "An earlier try at this task landed nothing.";
  const earlierNotes = task.notes.map((each) => `An earlier note: ${each}`);
  const prompt = [task.spec.prompt, ...earlierNotes, history, `The note, which takes precedence: ${note}`].join("\n\n");
  // Each of these has had its effect, and could end the new task before a builder has read the note.
  const { issue: _issue, suspect: _suspect, reverts: _reverts, ...spec } = task.spec;
  return followUpPlan(draft.run, `Redo ${id} of run ${draft.run.id}`, [{ ...spec, prompt, depends_on: [] }]);
}

/** The task and its parts, as far as they have landed a commit, in the order in which they did. */
function* landedWithin(draft: Draft, task: Task): Rule<Task[]> {
  // The loop adds to the set, so that it reaches the parts of parts.
  const all = new Set([task]);
  for (const each of all) for (const part of yield* findTasks(draft, each.parts)) all.add(part);
  const landed = [...all].filter((each) => landedCommitOf(each) !== null);
  return landed.toSorted((a, b) => (landingNumberOf(a) ?? 0) - (landingNumberOf(b) ?? 0));
}

/** An id that would be too long gives way to the task's place in the plan. */
function revertId({ id, position }: Task): string {
  return taskIdSchema.safeParse(`revert-${id}`).data ?? `revert-task-${position + 1}`;
}

/** The run's own settings, but for those about its goal and about which tasks it has. */
function followUpPlan({ settings, repo, base, target }: Run, title: string, tasks: TaskSpec[]): Plan {
  const { goal: _goal, sync: _sync, skip_landed: _skipLanded, ...kept } = settings;
  return { ...kept, title, repo, base: base ?? undefined, target, final_review: false, tasks };
}

function refusal(message: string): Refusal {
  const action = "Name a task that has landed a change of its own, or do it with git.";
  return new Refusal("conflict", { code: "task.wrong_state", message, action });
}
