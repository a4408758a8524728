import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { importPlan } from "./import-plan.ts";
import { read } from "./testing/read.ts";

const json = (value: unknown) => JSON.stringify(value, null, 2);
const jsonl = (...values: unknown[]) => values.map((value) => JSON.stringify(value)).join("\n");
const bead = (id: string, links: Record<string, string> = {}, status = "open") => ({
  id,
  title: `Do ${id}`,
  status,
  dependencies: Object.entries(links).map(([depends_on_id, type]) => ({ issue_id: id, depends_on_id, type })),
});

const SPEC_KIT = `# Tasks: Seed library

\`\`\`
- [ ] T900 An example
\`\`\`
## Phase 1: Shelves
**Goal**: Seeds can be listed.
- [ ] T001 Make the table in db/seeds.sql
- [X] T002 Name the project
- [ ] T003 [P] [US1] List seeds in src/list.ts
  - [ ] newest first
- [ ] T003a [API] [P] Search in src/list.ts
- [ ] T004 [P] Count in src/count.ts (depends on T003-T003a)
- [ ] Looks right on a phone
## Phase 2: Loans
- [ ] T005 [P] Tidy up
`;
const TASK_MASTER = json({
  spike: { tasks: [{ id: "probe", title: "Probe", status: "pending" }] },
  master: {
    tasks: [
      { id: 1, title: "Shelves", status: "done", subtasks: [{ id: 1, title: "Labels", status: "pending" }] },
      { id: 2, title: "Loans", status: "in-progress", priority: "high", dependencies: ["1"], details: null },
      {
        id: 3,
        title: "Returns",
        status: "pending",
        dependencies: [4],
        subtasks: [
          { id: 1, title: "Weigh", status: "done" },
          { id: 2, title: "Restock src/stock.ts", status: "pending", dependencies: [1, "3.1", "2.1"] },
        ],
      },
      { id: 4, title: "Fines", status: "cancelled" },
    ],
  },
});
const BEADS = jsonl(
  { _type: "memory", key: "soil", value: "damp" },
  bead("dig"),
  bead("beds", { dig: "blocks", north: "blocks" }),
  bead("north", { beds: "parent-child" }),
  bead("south", { beds: "parent-child", sow: "related" }),
  bead("sow", { beds: "waits-for", buy: "blocks" }),
  bead("buy", {}, "closed"),
);
const MU = jsonl(
  { id: "root", title: "Garden", body: "By spring.", status: "closed", outcome: "expanded", deps: [] },
  { id: "dig", title: "Dig", status: "open", priority: 1, deps: [{ type: "blocks", target: "sow" }] },
  { id: "sow", title: "Sow", status: "open", deps: [{ type: "parent", target: "root" }] },
);
const SWARM = json({
  title: "Seeds",
  execution_profile: { max_concurrent_tasks: 6 },
  phases: [
    {
      tasks: [{ id: "1.1", description: "Table", files_touched: ["db"], acceptance: "It migrates", status: "pending" }],
    },
    { tasks: [{ id: "2.1", description: "Name", status: "completed" }] },
    { tasks: ["3.1", "3.2"].map((id) => ({ id, description: "Page", files_touched: [`web/${id}`] })) },
  ],
});

describe("spec-kit", () => {
  test("phases and unmarked tasks go in turn, and neighbouring [P] tasks overlap", () => {
    const order = { T001: "", T003: "T001", T003a: "T001", T004: "T001 T003 T003a", T005: "T003 T003a T004" };
    expect(read(SPEC_KIT).order).toEqual(order);
    expect(read(SPEC_KIT, { includeDone: true }).order).toMatchObject({ T002: "T001", T003: "T002" });
  });

  test("a task keeps its nested lines and its phase's goal", () => {
    const { task, document } = read(SPEC_KIT);
    expect(document.title).toBe("Seed library");
    expect(task.T003).toMatchObject({ title: "List seeds in src/list.ts", scope: ["src/list.ts"] });
    expect(task.T003?.prompt).toMatch(/newest first[^]*Seeds can be listed/);
  });

  test("what was guessed or left out is said, with what sharing would gain", () => {
    const { said } = read(SPEC_KIT);
    expect(said).toMatch(
      /no task id, on lines 14\.\n.*finished \(1\): T002\.\n.*guess.*T004\.\n.*runs alone \(1\): T005/,
    );
    expect(said).toContain("the 5 waves would be 4");
  });
});

test.each([
  ["tasks that are indented as if they were code", "## Phase 1\n\n    - [ ] T1 Dig\n    - [ ] T2 Sow"],
  ["a fence whose text is not indented", "- [ ] T1 Dig\n  ```\n- [ ] T9 Not this\n  ```\n- [ ] T2 Sow"],
  ["a comment and a tag", "<details>\n- [ ] T1 Dig\n<!--\n- [ ] T9 Not this\n-->\n- [ ] T2 Sow\n</details>"],
  ["a fence in a longer fence", "- [ ] T1 Dig\n````\n```\n- [ ] T9 Not this\n```\n````\n- [ ] T2 Sow"],
])("spec-kit is read with %s", (_, text) => {
  expect(read(text).order).toEqual({ T1: "", T2: "T1" });
});

describe("Task Master", () => {
  test("subtasks go into the prompt, and their references to other tasks become dependencies", () => {
    const { order, task } = read(TASK_MASTER);
    expect(order).toEqual({ 2: "", 3: "2" });
    expect(task[2]?.priority).toBe(2);
    expect(task[3]?.prompt).toMatch(/Subtask 2 .*Restock[^]*Already done:\n- Subtask 1: Weigh/);
  });

  test("no open work goes unmentioned", () => {
    const { said } = read(TASK_MASTER);
    for (const part of ["left out spike", "finished tasks: 1.1", "cancelled (1): 4", "3 without 4"]) {
      expect(said).toContain(part);
    }
  });

  test("another tag can be chosen, and a file without tags is read too", () => {
    expect(read(TASK_MASTER, { tag: "spike" }).order).toEqual({ probe: "" });
    expect(() => read(TASK_MASTER, { tag: "main" })).toThrow('no tag "main"');
    expect(read(json(JSON.parse(TASK_MASTER).master)).document).toEqual(read(TASK_MASTER).document);
  });
});

test("in Beads, an epic's blockers hold its children, and waiting on it is waiting on them", () => {
  expect(read(BEADS).order).toEqual({ dig: "", north: "dig", south: "dig", sow: "north south" });
  expect(read(BEADS).task.north?.prompt).toContain("Do beds");
});

test("in mu, blocks is written on the prerequisite", () => {
  expect(read(MU)).toMatchObject({ format: "mu", order: { dig: "", sow: "dig" }, task: { dig: { priority: 1 } } });
});

test("in opencode-swarm, phases keep their order across a finished one", () => {
  const { order, task, document, said } = read(SWARM);
  expect(order).toEqual({ "1.1": "", "3.1": "1.1", "3.2": "1.1" });
  expect(task["1.1"]).toMatchObject({ scope: ["db"], prompt: "Table\n\nAcceptance:\nIt migrates" });
  expect(document.parallel).toBe(6);
  expect(said).not.toContain("guess");
});

test("in immune-brain, a task's intent gives its scope, risk and checks", () => {
  const docs = mkdtempSync(join(tmpdir(), "laneway-import-"));
  onTestFinished(() => rmSync(docs, { recursive: true }));
  const command = { executable: "node", argv: ["it's $HOME"], cwd: "a b", timeout_ms: 900 };
  const acceptance = [{ id: "A1", assertion: "It lists", verification: JSON.stringify({ command }) }];
  mkdirSync(join(docs, "plans"));
  writeFileSync(join(docs, "plans/list.intent.json"), json({ scope_hint: ["src"], risk: "critical", acceptance }));
  const text = "# Seeds\n## S1: List\nTasks:\n- list\n## S2: Lend\nBlocked by: list\nTasks:\n- `lend`\n";

  const { order, task, said } = read(text, {}, join(docs, "initiatives/seeds.md"));
  expect(order).toEqual({ list: "", lend: "list" });
  const checks = [{ run: String.raw`cd -- 'a b' && node 'it'\''s $HOME'`, timeout: "900ms" }];
  expect(task.list).toMatchObject({ scope: ["src"], risk: "critical", checks });
  expect(said).toContain("lend has only its section's text");
});

test.each(Object.entries({ SPEC_KIT, TASK_MASTER, BEADS, MU, SWARM }))(
  "%s reads the same with a BOM, CRLF, blank lines and other letter case",
  (_, text) => {
    const shouted = text.replace(/"(status|open|closed|done|blocks|dependencies|tasks)"|depends on/g, (word) =>
      word.toUpperCase(),
    );
    const saved = `\ufeff\n${shouted.replaceAll("[P]", "[p]")}\n`.replaceAll("\n", "\r\n\r\n");
    expect(read(saved).order).toEqual(read(text).order);
  },
);

test.each([
  ["a cycle", jsonl(bead("a", { b: "blocks" }), bead("b", { a: "blocks" })), "cycle: a -> b -> a"],
  ["a cycle of parents", jsonl(bead("a", { b: "parent-child" }), bead("b", { a: "parent-child" })), "a -> b -> a"],
  ["a dangling reference", "- [ ] T1 Sow (depends on T7)", '"T1" depends on "T7", which is not a task'],
  ["a dangling reference in mu", MU.replace('"target":"sow"', '"target":"mow"'), "file:2: dig blocks mow"],
  ["a repeated id", jsonl(bead("a"), bead("a")), 'two tasks have the id "a"'],
  ["a broken line", `${BEADS}\n<<<<<<< HEAD`, "file:8: this line is not JSON"],
  ["a missing id", json({ tasks: [{ title: "Sow", status: "pending" }] }), "tasks[0].id"],
  ["a path outside", SWARM.replace('"db"', '"../db"'), /task 1\.1 .*must stay inside/],
  ["a file with nothing left", jsonl(bead("a", {}, "closed")), "has no open task"],
])("%s is named", (_, text, message) => {
  expect(() => read(text)).toThrow(message);
});

test.each([
  "tasks:\n  - id: a\n    prompt: |\n      - [ ] T001 Sow\n",
  "## S1: a comment\ntasks:\n  - id: a\n",
  '{"title": "Seeds", "tasks": [{"id": "a", "title": "Sow"}]}',
  '{"tasks": [\n{"id": "a", "title": "Sow"}\n]}',
  '{"agents": {}, "tasks": [{"id": "a", "status": "done"}]}',
  "",
])("Laneway's own plan %j is left to its own reader", (text) => {
  expect(importPlan(Buffer.from(text), "plan")).toBeNull();
});
