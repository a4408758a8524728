import fs from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { Desk } from "./desk.ts";

function deskWith(files: Record<string, string>) {
  const desk = new Desk();
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(dirname(join(desk.repo, name)), { recursive: true });
    fs.writeFileSync(join(desk.repo, name), text);
  }
  desk.git("add", ".");
  desk.git("-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "-m", "Add a backlog");
  return desk;
}

const SPEC = {
  ".kiro/specs/lending/tasks.md": "# Implementation Plan\n\n- [x] 1. Plan\n- [ ] 2. Lend\n- [ ] 3. Take back\n",
  ".kiro/specs/lending/design.md": "# Design\n",
};

test("run takes a spec's folder, and lands its open tasks on a branch named for it", async () => {
  const desk = deskWith(SPEC);
  const agent = JSON.stringify({ command: ["sh", join(desk.dir, "agent.sh"), desk.dir] });
  expect(await desk.json("run", ".kiro/specs/lending", "--agent", agent)).toMatchObject({ exit: 0, state: "done" });
  expect(desk.git("log", "--format=%s", "main..laneway/lending")).toBe("Take back\nLend\n");
});

test("an import points agents to the spec, and finds named files in the repository", async () => {
  const desk = deskWith({ ...SPEC, "TODO.md": "- [ ] Mend stock.py\n", "shop/stock.py": "" });
  expect((await desk.json("import", ".kiro/specs/lending/tasks.md")).context).toContain(
    ".kiro/specs/lending/design.md",
  );
  expect((await desk.json("import", "TODO.md")).tasks).toMatchObject([{ scope: ["shop/stock.py"] }]);
});

test("plan previews a backlog's folder, and says in plain words what is wrong with other Markdown", async () => {
  const desk = deskWith({
    ...SPEC,
    "backlog/tasks/task-1 - Sow.md": "---\nid: task-1\ntitle: Sow\nstatus: To Do\n---\n",
    "NOTES.md": "# Notes\n\n- one: two: three\n",
  });
  expect(await desk.json("plan", "backlog")).toMatchObject({ exit: 0, waves: [["task-1"]] });
  expect((await desk.json("plan", "NOTES.md")).error.message).toBe("NOTES.md has no checkbox that is a task.");
  expect((await desk.json("plan", ".kiro")).error.action).toBe("Name one of: .kiro/specs/lending.");
});

test("plan and run take --tag, and refuse it where it would choose nothing", async () => {
  const list = (id: string) => ({ tasks: [{ id, title: id, status: "pending" }] });
  const desk = deskWith({ ...SPEC, "tasks.json": JSON.stringify({ master: list("dig"), spike: list("probe") }) });
  expect(await desk.json("plan", "tasks.json", "--tag", "spike")).toMatchObject({ waves: [["probe"]] });
  expect((await desk.json("run", "tasks.json", "--tag", "spoke")).error.action).toContain("master, spike");
  expect((await desk.json("run", ".kiro/specs/lending", "--tag", "spike")).error.message).toContain("has no tags");
});
