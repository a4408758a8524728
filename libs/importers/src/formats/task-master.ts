import { quoted } from "@laneway/domain";
import type { z } from "zod";
import { type Backlog, cannotImport, type Format, type Item, type Source } from "../backlog.ts";
import {
  field,
  hasAny,
  idField,
  isRecord,
  listOf,
  parsed,
  progressField,
  record,
  textField,
  wordField,
} from "../records.ts";
import { headed, named, paragraphs } from "../wording.ts";

const PRIORITIES = new Map(Object.entries({ critical: 1, high: 2, medium: 3, low: 4 }));

const subtaskFields = {
  id: idField,
  title: textField,
  description: textField,
  details: textField,
  testStrategy: textField,
  status: progressField,
  dependencies: listOf(idField),
};
const subtaskSchema = record(subtaskFields);
const taskSchema = record({ ...subtaskFields, priority: wordField, subtasks: listOf(subtaskSchema) });
const listSchema = record({ tasks: listOf(taskSchema) });
type Subtask = z.output<typeof subtaskSchema>;
type Task = z.output<typeof taskSchema>;

/** A Laneway plan in JSON has `tasks` too, and must get its own errors when it holds a stray key. */
function isList(value: unknown): boolean {
  const tasks = field(value, "tasks");
  if (!Array.isArray(tasks) || hasAny(value, ["agents"])) return false;
  if (tasks.some((task) => hasAny(task, ["prompt", "depends_on"]))) return false;
  return hasAny(value, ["metadata"]) || tasks.some((task) => hasAny(task, ["status", "subtasks", "testStrategy"]));
}

function tagsOf(json: unknown): string[] {
  return isRecord(json) ? Object.keys(json).filter((tag) => isList(json[tag])) : [];
}

function chosenList({ json, name, tag, note }: Source): unknown {
  const tags = tagsOf(json);
  if (tags.length === 0) return json;
  const wanted = tag ?? (tags.length === 1 ? tags[0] : undefined) ?? "master";
  const chosen = tags.includes(wanted) ? wanted : tags.find((each) => each.toLowerCase() === wanted.toLowerCase());
  if (!chosen) throw cannotImport(`${name} has no tag ${quoted(wanted)}.`, `Give --tag one of: ${named(tags)}.`);
  const others = tags.filter((each) => each !== chosen);
  if (others.length > 0) note(`Took the tag ${chosen}, and left out ${named(others)}; --tag chooses.`);
  return field(json, chosen);
}

function describe({ title, description, details, testStrategy }: Subtask): string {
  return paragraphs(title, description, details, headed("How to test it", testStrategy));
}

/** A subtask's bare dependency is a sibling; `12.3` is a subtask of task 12. */
function itemOf(task: Task, { includeDone }: Source): Item {
  const todo = task.subtasks.filter(({ status }) => status === "open" || (status === "finished" && includeDone));
  const done = task.subtasks.filter((subtask) => subtask.status === "finished" && !todo.includes(subtask));
  const ofSubtasks = todo.flatMap(({ dependencies }) => dependencies).filter((id) => id.includes("."));
  const steps = todo.map((subtask) => {
    const after = subtask.dependencies.length > 0 ? ` (after ${subtask.dependencies.join(", ")})` : "";
    return `Subtask ${subtask.id}${after}: ${describe(subtask)}`;
  });
  const alreadyDone = headed("Already done", done.map(({ id, title }) => `- Subtask ${id}: ${title}`).join("\n"));
  return {
    id: task.id,
    title: task.title,
    prompt: paragraphs(describe(task), ...steps, alreadyDone),
    progress: task.status,
    priority: PRIORITIES.get(task.priority),
    dependsOn: [...task.dependencies, ...ofSubtasks]
      .filter((id) => !id.startsWith(`${task.id}.`))
      .map((id) => id.replace(/\.\d+$/, "")),
  };
}

function read(source: Source): Backlog {
  const { tasks } = parsed(listSchema, chosenList(source), source.name);
  const stranded = tasks
    .filter(({ status }) => status === "finished" && !source.includeDone)
    .flatMap(({ id, subtasks }) =>
      subtasks.filter(({ status }) => status === "open").map((each) => `${id}.${each.id}`),
    );
  if (stranded.length > 0) source.note(`Left out open subtasks of finished tasks: ${named(stranded)}.`);
  return { items: tasks.map((task) => itemOf(task, source)) };
}

export const taskMaster: Format = {
  name: "Task Master",
  recognises: ({ json }) => isList(json) || tagsOf(json).length > 0,
  // Task Master calls the one list of an older file "master".
  hasTags: ({ json, tag }) => tagsOf(json).length > 0 || tag?.toLowerCase() === "master",
  read,
};
