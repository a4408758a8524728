import { cannotImport, type Item, type Source, type TaskInput } from "./backlog.ts";
import { dependenciesOf } from "./order.ts";
import { idOf, Outline } from "./outline.ts";
import { pathsIn } from "./paths-in-text.ts";
import { RepositoryFiles } from "./repository-files.ts";
import { headed, named, paragraphs } from "./wording.ts";

function taskId(id: string): string {
  return id.replace(/[^\w.-]+/g, "-").replace(/^[_.-]+/, "") || id;
}

function noteOf(source: Source, what: string, items: readonly Item[], label = idOf): void {
  if (items.length > 0) source.note(`${what} (${items.length}): ${named(items.map(label))}.`);
}

function select(items: readonly Item[], outline: Outline, source: Source): Item[] {
  const wanted = items.filter(({ progress }) => progress === "open" || (progress === "finished" && source.includeDone));
  const finished = source.includeDone ? [] : items.filter(({ progress }) => progress === "finished");
  const shelved = items.filter(({ progress }) => progress === "shelved");
  const groups = wanted.filter((item) => outline.isGroup(item));
  const kept = wanted.filter((item) => !outline.isGroup(item));
  if (kept.length === 0) {
    const action =
      finished.length > 0 ? "`laneway import --include-done` takes the finished ones." : "Add a task to it.";
    throw cannotImport(`${source.name} has no open task.`, action);
  }
  noteOf(source, "Left out as finished", finished);
  noteOf(source, "Left out as deferred or cancelled", shelved);
  noteOf(source, "Left out because their children are the work", groups);
  return kept;
}

function promptOf(item: Item, outline: Outline): string {
  const parent = outline.parentOf(item);
  return paragraphs(item.prompt, headed("This task is one part of the following; do only that part", parent?.prompt));
}

/** A backlog's work as a plan's tasks. Cycles and unknown ids are kept, for the plan's own check to name. */
export function toTasks(items: readonly Item[], source: Source): { tasks: TaskInput[]; guessedScopes: boolean } {
  const outline = new Outline(items, source.name);
  const kept = select(items, outline, source);
  const dependencies = dependenciesOf(kept, outline, source);
  const unscoped = kept.filter(({ scope }) => !scope?.length);
  const files = new RepositoryFiles(unscoped.length > 0 ? source.repository?.()?.files : []);
  const guesses = new Map(unscoped.map((item) => [item, pathsIn(item.describedBy ?? item.prompt, files)]));

  const orphans = kept.filter((item) => item.parent !== undefined && !outline.parentOf(item));
  const renamed = kept.filter(({ id }) => taskId(id) !== id);
  const guessed = unscoped.filter((item) => guesses.get(item)?.length);
  const pathless = unscoped.filter((item) => !guesses.get(item)?.length);
  noteOf(source, "The parent is not in the file", orphans, ({ id, parent }) => `${parent} of ${id}`);
  noteOf(source, "Renamed to make a valid id", renamed, ({ id }) => `${id} to ${taskId(id)}`);
  noteOf(source, "The scope is a guess, from the paths in the task's text", guessed);
  noteOf(source, "These name no path, so each may change anything and runs alone", pathless);

  const tasks = kept.map((item): TaskInput => {
    const prompt = promptOf(item, outline);
    return {
      id: taskId(item.id),
      title: item.title || undefined,
      prompt: prompt === item.title ? undefined : prompt,
      scope: unlessEmpty(guesses.get(item) ?? item.scope),
      depends_on: unlessEmpty(dependencies.get(item)?.map(taskId)),
      checks: unlessEmpty(item.checks),
      risk: item.risk,
      priority: item.priority,
    };
  });
  return { tasks, guessedScopes: unscoped.length > 0 };
}

function unlessEmpty<T>(list: T[] | undefined): T[] | undefined {
  return list?.length ? list : undefined;
}
