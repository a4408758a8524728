import fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { importFolder } from "../import-plan.ts";
import { locatePlan } from "../locate-plan.ts";
import { read, summarise } from "../testing/read.ts";

const task = (id: string, fields = "", body = "") => `---\nid: ${id}\ntitle: Do ${id}\n${fields}\n---\n\n${body}`;
const DIG = task(
  "SEED-2",
  "status: In Progress\nassignee: @ana\npriority: high\ndependencies: [task-1, '9']\nmodified_files: [db/beds.sql]",
  "## Description\n\n<!-- SECTION:DESCRIPTION:BEGIN -->\nDig deep.\n<!-- SECTION:DESCRIPTION:END -->\n\n- [ ] #1 No stones\n",
);
const BACKLOG = {
  "config.yml": 'project_name: Seeds: the library\nstatuses: ["To Do", "In Progress", "Picked"]\n',
  "tasks/readme.md": "# Tasks",
  "tasks/notes.md": "Buy twine.",
  "tasks/seed-2 - Dig.md": DIG,
  "tasks/seed-3 - Beds.md": task("SEED-3", "status: To Do\nassignee: [@ana, @bo]\ndependencies:\n  - seed-002"),
  "tasks/seed-3.1 - North.md": task("SEED-3.1", "status: To Do\nparent_task_id: task-3\ndependencies:"),
  "tasks/seed-3.10 - South.md": task("SEED-3.10", "status: To Do\nparent_task_id: SEED-3\ndependencies: [3.1]"),
  "tasks/seed-10 - Sow.md": `\ufeff${task("SEED-10", "status: To Do\ndependencies: [3.10, 4]").replaceAll("\n", "\r\n")}`,
  "tasks/seed-4 - Buy.md": task("SEED-4", "status: Picked"),
  "tasks/seed-5 - Pond.md": task("SEED-5", "status: Won't Do"),
  "completed/seed-1 - Plan.md": task("SEED-1", "status: Picked"),
  "archive/tasks/seed-9 - Fence.md": task("SEED-9", "status: To Do"),
  "archive/tasks/seed-2 - An earlier use of the id.md": task("SEED-2", "status: To Do"),
};

function projectWith(files: Record<string, string>) {
  const root = fs.mkdtempSync(join(tmpdir(), "laneway-backlog-"));
  onTestFinished(() => fs.rmSync(root, { recursive: true }));
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(dirname(join(root, "backlog", name)), { recursive: true });
    fs.writeFileSync(join(root, "backlog", name), text);
  }
  return root;
}

const readProject = (files: Record<string, string>, options = {}) =>
  summarise(importFolder(locatePlan(projectWith(files)).path, options));

test("dependencies and parents order the tasks, however their ids are spelt", () => {
  expect(Object.entries(readProject(BACKLOG).order)).toEqual([
    ["SEED-2", ""],
    ["SEED-3.1", "SEED-2"],
    ["SEED-3.10", "SEED-3.1 SEED-2"],
    ["SEED-10", "SEED-3.10"],
  ]);
  expect(readProject(BACKLOG, { includeDone: true }).order).toMatchObject({ "SEED-1": "", "SEED-2": "SEED-1" });
});

test("a task's text is its prompt, without the tool's markers", () => {
  const dig = readProject(BACKLOG).task["SEED-2"];
  expect(dig).toMatchObject({ priority: 2, scope: ["db/beds.sql"] });
  expect(dig?.prompt).toContain("## Description\n\nDig deep.\n\n- [ ] #1 No stones");
});

test("what is left out is said", () => {
  const { said } = readProject(BACKLOG);
  for (const part of ["notes.md", "finished (2): SEED-1, SEED-4", "(2): SEED-5, seed-9", "SEED-2 without seed-9"]) {
    expect(said).toContain(part);
  }
});

test("the project, its backlog and its tasks all name the same folder", () => {
  const root = projectWith(BACKLOG);
  for (const named of ["", "backlog", "backlog/tasks"]) {
    expect(locatePlan(join(root, named))).toEqual({ path: join(root, "backlog/tasks"), isFolder: true });
  }
});

test("one task's file is one task, and its boxes are not tasks", () => {
  const { order, said } = read(DIG);
  expect(order).toEqual({ "SEED-2": "" });
  expect(said).toContain("will not wait for task-1, 9");
});

test.each([
  ["broken front matter", task("SEED-1", "status: To Do\nmilestone: a: b"), /a\.md:5: .*/],
  ["a missing id", "---\ntitle: Dig\n---\n", /a\.md: id/],
  ["an unknown dependency", task("SEED-1", "dependencies: [SEED-8]"), /"SEED-8", which is not a task/],
])("%s is named", (_, text, message) => {
  expect(() => readProject({ "tasks/a.md": text })).toThrow(message);
});
