import { applyDefaults, keptDefaults, type ListedTask } from "./defaults.ts";
import { expansionTooLarge } from "./expansion-size.ts";
import { fillTask } from "./fill-task.ts";
import { itemOf } from "./placeholders.ts";
import { nameOf, type Problem, type PlanProblems } from "./problem.ts";
import type { PlanInput } from "./schema.ts";
import type { WrittenTask } from "./task-schema.ts";
import { templateProblems } from "./template-problems.ts";
import { quoted } from "./text.ts";

/** One mistake in a template may show in thousands of its tasks. */
const PROBLEMS_PER_KEY = 3;

export interface Expansion {
  /** The plan with every task written out. It is yet to be validated. */
  document: object;
  /** For each of its tasks, the listed task that it was made from. */
  sources: ListedTask[];
}

interface MadeTask {
  task: WrittenTask;
  source: ListedTask;
}

/** Where `path` in the listed task was written: in the task, or in `defaults`. */
function writtenPath({ index, defaulted }: ListedTask, path: Problem["path"]): Problem["path"] {
  // Expanding shifts the entries of this list.
  const inTask = path[0] === "depends_on" ? ["depends_on"] : path;
  return defaulted.includes(String(path[0])) ? ["defaults", ...inTask] : ["tasks", index, ...inTask];
}

function firstFewOfEachKey(problems: readonly Problem[]): Problem[] {
  const counts = new Map<string, number>();
  return problems.filter(({ path }) => {
    const count = (counts.get(nameOf(path)) ?? 0) + 1;
    counts.set(nameOf(path), count);
    return count <= PROBLEMS_PER_KEY;
  });
}

/** The first tasks land before anything is built on them, and the others depend on them. */
function withCanaries(tasks: WrittenTask[], count: number): WrittenTask[] {
  if (count === 0 || count >= tasks.length) return tasks;
  const canaries = tasks.slice(0, count).map(({ id }) => id);
  return tasks.map((task, place) =>
    place < count ? { ...task, lands_first: true } : { ...task, depends_on: [...(task.depends_on ?? []), ...canaries] },
  );
}

function sameId(id: string, first: string, second: string): Problem {
  const message =
    first === second
      ? `for_each lists ${quoted(first)} twice`
      : `the items ${quoted(first)} and ${quoted(second)} both give the id ${quoted(id)}`;
  const sharesOnlyName = first !== second && itemOf(first).name === itemOf(second).name;
  const fix = sharesOnlyName ? "Write {item} in the id in place of {name}." : "Leave one of them out.";
  return { path: [first === second ? "for_each" : "id"], message, fix };
}

function expandTask(source: ListedTask): { tasks: WrittenTask[]; problems: Problem[] } {
  const { for_each: items, canary = 0, ...template } = source.task;
  if (!Array.isArray(items)) return { tasks: [template], problems: [] };

  const tasks: WrittenTask[] = [];
  const problems: Problem[] = [];
  const itemsById = new Map<string, string>();
  for (const item of items) {
    const filled = fillTask(template, itemOf(item));
    if ("problem" in filled) {
      problems.push(filled.problem);
      continue;
    }
    const earlier = itemsById.get(filled.task.id);
    if (earlier !== undefined) problems.push(sameId(filled.task.id, earlier, item));
    itemsById.set(filled.task.id, item);
    tasks.push(filled.task);
  }
  const placed = problems.map((problem) => ({ ...problem, path: writtenPath(source, problem.path) }));
  return { tasks: withCanaries(tasks, canary), problems: placed };
}

/** A dependency that still has a placeholder is a single task's, and stands for all the tasks of that template. */
function linkToTemplates(made: readonly MadeTask[]): WrittenTask[] {
  const idsOf = new Map<string, string[]>();
  for (const { task, source } of made) {
    if (source.task.for_each === undefined) continue;
    const ids = idsOf.get(source.task.id) ?? [];
    idsOf.set(source.task.id, ids);
    ids.push(task.id);
  }
  return made.map(({ task }) => ({
    ...task,
    depends_on: (task.depends_on ?? []).flatMap((id) => idsOf.get(id) ?? id),
  }));
}

/** Writes out `defaults`, `for_each` and `canary`. The plan has passed `writtenPlanSchema`. */
export function expandPlan(plan: PlanInput): Expansion | PlanProblems {
  const { tasks = [], defaults = {}, ...settings } = plan;
  const listed = applyDefaults(tasks, defaults);
  const excess = expansionTooLarge(settings, listed);
  if (excess) return { problems: [excess], isTooLarge: true };
  const mistakes = templateProblems(plan, listed);
  if (mistakes.length > 0) return { problems: mistakes };

  const expanded = listed.map((source) => ({ source, ...expandTask(source) }));
  const problems = expanded.flatMap((each) => each.problems);
  if (problems.length > 0) return { problems: firstFewOfEachKey(problems) };

  const made = expanded.flatMap((each) => each.tasks.map((task) => ({ task, source: each.source })));
  const kept = keptDefaults(defaults);
  return {
    document: { ...settings, ...(kept && { defaults: kept }), tasks: linkToTemplates(made) },
    sources: made.map(({ source }) => source),
  };
}

/** Turns the problems of an expansion's tasks into problems of what was written. */
export function atTheirSources(problems: readonly Problem[], sources: readonly ListedTask[]): Problem[] {
  const asWritten = (name: string, place: string): string => {
    const source = sources[Number(place)];
    return source ? nameOf(["tasks", source.index]) : name;
  };
  const placed = problems.map(({ path, message, fix }) => {
    const [top, place, ...inTask] = path;
    const source = top === "tasks" && typeof place === "number" ? sources[place] : undefined;
    return {
      path: source ? writtenPath(source, inTask) : path,
      message: message.replace(/tasks\[(\d+)\]/, asWritten),
      fix,
    };
  });
  return firstFewOfEachKey(placed);
}
