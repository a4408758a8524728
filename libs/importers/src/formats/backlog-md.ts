// Backlog.md keeps one Markdown file for each task, and moves it between folders as the task ends.
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { MAX_PLAN_BYTES, Refusal } from "@laneway/domain";
import { decodeText } from "@laneway/plan-file";
import { parseDocument } from "yaml";
import type { z } from "zod";
import { type Backlog, cannotImport, type Format, type Item, type Progress, type Source } from "../backlog.ts";
import { linesOf, splitFrontMatter, textOf } from "../markdown.ts";
import { isMarkdownName } from "../own-plan.ts";
import { field, idField, listOf, parsed, progressField, record, textField, wordField } from "../records.ts";
import { headed, named, paragraphs } from "../wording.ts";

const PRIORITIES = new Map(Object.entries({ critical: 1, high: 2, medium: 3, low: 4 }));
const GIVEN_UP = /^(?:won['’]?t ?(?:do|fix)|archived|draft|rejected|abandoned)$/;

const taskSchema = record({
  id: idField,
  title: textField,
  status: wordField,
  priority: wordField,
  ordinal: wordField,
  dependencies: listOf(textField),
  parent_task_id: textField,
  references: listOf(textField),
  documentation: listOf(textField),
  modified_files: listOf(textField),
});
type Task = z.output<typeof taskSchema> & { body: string };

function readText(path: string): string {
  if (statSync(path).size > MAX_PLAN_BYTES) throw cannotImport(`${path} is larger than 10 MiB.`, "Shorten the file.");
  try {
    return decodeText(readFileSync(path));
  } catch (error) {
    throw error instanceof Refusal ? cannotImport(`${path}: ${error.message}`, error.action) : error;
  }
}

/** Every value stays text, so that the id 1.10 is not 1.1. */
function yamlIn(text: string, path: string): unknown {
  const document = parseDocument(text, { schema: "failsafe", customTags: ["null"] });
  // Backlog.md takes `assignee: @ana`, which YAML would have in quotes.
  const mistake = document.errors.find(({ code }) => code !== "BAD_SCALAR_START");
  if (!mistake) return document.toJS();
  const [cause] = mistake.message.split(" at line ");
  const action = "Correct it, and put a value that holds a colon in quotes.";
  throw cannotImport(`${path}:${mistake.linePos?.[0].line ?? 1}: ${cause}.`, action);
}

function taskIn(text: string, path: string): Task | null {
  const { frontMatter, body } = splitFrontMatter(text);
  if (frontMatter === undefined) return null;
  return { ...parsed(taskSchema, yamlIn(frontMatter, path), path), body: textOf(linesOf(body)) };
}

function taskFilesIn(folder: string): string[] {
  const names = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: "utf8" }) : [];
  // macOS leaves files such as `._task-1.md` on some disks.
  const isTask = (name: string): boolean => isMarkdownName(name) && !/^(?:\.|readme\.)/i.test(basename(name));
  return names.filter(isTask).map((name) => join(folder, name));
}

/** The last column of the board means done, whatever it is called. */
function lastStatusOf(backlog: string): string | undefined {
  const configs = ["config.yml", "config.yaml", "../backlog.config.yml"].map((name) => join(backlog, name));
  const config = configs.find((path) => existsSync(path));
  // The tool reads this file line by line, so other lines of it need not be YAML.
  const statuses = config && /^statuses:.*(?:\n[\s-].*)*/m.exec(readText(config))?.[0];
  if (!config || !statuses) return undefined;
  return parsed(listOf(wordField), field(yamlIn(statuses, config), "statuses"), config).at(-1);
}

function progressOf(status: string, lastStatus: string | undefined): Progress {
  if (GIVEN_UP.test(status)) return "shelved";
  const progress = progressField.parse(status);
  return progress === "open" && status === lastStatus ? "finished" : progress;
}

/** The same for `TASK-007`, `task-7` and `7`, since references outlive a change of prefix or padding. */
function keyOf(id: string): string {
  const withoutPrefix = id.toLowerCase().replace(/^(?!draft-)[a-z]+-(?=\d)/, "");
  return withoutPrefix.replace(/(?<!\d)0+(?=\d)/g, "");
}

function itemOf(task: Task, progress: Progress): Item {
  const listed = (paths: string[]): string => paths.map((path) => `- ${path}`).join("\n");
  const own = paragraphs(task.title, task.body, headed("Files", listed(task.modified_files)));
  return {
    id: task.id,
    title: task.title,
    prompt: paragraphs(own, headed("See also", listed([...task.references, ...task.documentation]))),
    describedBy: own,
    progress,
    priority: PRIORITIES.get(task.priority),
    dependsOn: task.dependencies.filter(Boolean),
    parent: task.parent_task_id || undefined,
  };
}

/** As on the board: by the place that a task was dragged to, and then by id. */
function byBoardOrder(a: Task, b: Task): number {
  const place = ({ ordinal }: Task): number => (ordinal === "" ? Number.MAX_SAFE_INTEGER : Number(ordinal));
  return place(a) - place(b) || keyOf(a.id).localeCompare(keyOf(b.id), "en", { numeric: true });
}

function tasksIn(folder: string, { note }: Source): Task[] {
  const files = taskFilesIn(folder).map((path) => ({ path, task: taskIn(readText(path), path) }));
  const others = files.filter(({ task }) => task === null).map(({ path }) => basename(path));
  if (others.length > 0) note(`Left out files that have no front matter: ${named(others)}.`);
  return files.flatMap(({ task }) => task ?? []).toSorted(byBoardOrder);
}

/** Drafts and archived tasks are known by their files' names, which is enough to tell what a reference means. */
function shelvedItems(backlog: string): Item[] {
  const files = ["drafts", "archive"].flatMap((folder) => taskFilesIn(join(backlog, folder)));
  const ids = files.flatMap((path) => /^[a-z]+-\d+(?:\.\d+)*/i.exec(basename(path))?.[0] ?? []);
  return ids.map((id) => ({ id, title: "", prompt: "", progress: "shelved", dependsOn: [] }));
}

function readFolder(source: Source): Backlog {
  const backlog = join(source.name, "..");
  const lastStatus = lastStatusOf(backlog);
  const current = tasksIn(source.name, source).map((task) => itemOf(task, progressOf(task.status, lastStatus)));
  const byId = new Map(current.map((item) => [item.id.toLowerCase(), item]));
  const byKey = new Map(current.map((item) => [keyOf(item.id), item]));

  // An id is given out again once its task has been moved away, so a current task comes first.
  const completed = tasksIn(join(backlog, "completed"), source)
    .filter(({ id }) => !byKey.has(keyOf(id)))
    .map((task) => itemOf(task, "finished"));
  for (const item of [...completed, ...shelvedItems(backlog)]) {
    if (!byKey.has(keyOf(item.id))) byKey.set(keyOf(item.id), item);
  }

  const items = new Set([...completed.filter((item) => byKey.get(keyOf(item.id)) === item), ...current]);
  const idOfReference = (reference: string): string => {
    const item = byId.get(reference.toLowerCase()) ?? byKey.get(keyOf(reference));
    if (item) items.add(item);
    return item?.id ?? reference;
  };
  for (const item of items) {
    item.dependsOn = item.dependsOn.map(idOfReference);
    item.parent &&= idOfReference(item.parent);
  }
  return { items: [...items] };
}

/** One task by itself. The boxes in it are its acceptance criteria, and not a list of tasks. */
function readOneTask({ name, text, note }: Source): Backlog {
  const task = taskIn(text, name);
  if (!task) return { items: [] };
  const item = itemOf(task, progressOf(task.status, lastStatusOf(join(dirname(name), ".."))));
  if (item.dependsOn.length > 0) {
    note(`${item.id} will not wait for ${named(item.dependsOn)}. Name the folder to take all of its tasks.`);
  }
  return { items: [{ ...item, dependsOn: [], parent: undefined }] };
}

/** The folder of task files that `folder` is or holds, if any. */
export function backlogMdFolder(folder: string): string | undefined {
  const own = basename(resolve(folder)) === "tasks" ? [folder] : [];
  const candidates = [...own, ...["tasks", "backlog/tasks", ".backlog/tasks"].map((name) => join(folder, name))];
  return candidates.find((each) => existsSync(each) && statSync(each).isDirectory() && holdsTasks(each));
}

function holdsTasks(folder: string): boolean {
  const isInBacklog = /^\.?backlog$/.test(basename(resolve(folder, "..")));
  return isInBacklog || taskFilesIn(folder).some((path) => isTaskFile(readText(path)));
}

function isTaskFile(text: string): boolean {
  const { frontMatter = "" } = splitFrontMatter(text);
  return /^id\s*:/im.test(frontMatter) && /^status\s*:/im.test(frontMatter);
}

export const backlogMd: Format = {
  name: "Backlog.md",
  recognises: ({ text }) => isTaskFile(text),
  read: (source) => (source.isFolder ? readFolder(source) : readOneTask(source)),
};
