import fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Desk, isAlive } from "./desk.ts";

/** A run of one task, whose agent has written its file and is now held. */
async function heldRun(desk: Desk) {
  desk.set("hold", true);
  const command = desk.start(["run", desk.plan(["a"]), "--json"]);
  const agent = await desk.agentOf("a");
  const id = await desk.until(() => /Run (\w{12})/.exec(command.output.stderr)![1]!);
  desk.notice();
  return { ...command, agent, id };
}

test("Ctrl-C pauses the run and leaves no process, and resume builds on the saved work", async () => {
  const desk = new Desk();
  const { child, exited, id } = await heldRun(desk);
  child.kill("SIGINT");
  const { status, stdout } = await exited;
  expect([status, JSON.parse(stdout).state]).toEqual([1, "paused"]);
  expect(desk.processes()).toEqual([]);

  desk.set("hold", false);
  expect(await desk.json("resume", id)).toMatchObject({ exit: 0, state: "done" });
  expect(desk.git("show", "work:a.txt")).toBe("started\nstarted\n");
});

test("a command that is killed has its run paused with the work saved", async () => {
  const desk = new Desk();
  const { child, id } = await heldRun(desk);
  child.kill("SIGKILL");
  await desk.until(() => expect(desk.processes()).toEqual([]));
  const { state, tasks } = await desk.json("status", id);
  expect([state, desk.git("show", `${tasks[0].work}:a.txt`)]).toEqual(["paused", "started\n"]);
});

test("a killed stack takes its processes along, reading starts no agent, and resume carries on", async () => {
  const desk = new Desk();
  const { exited, id } = await heldRun(desk);
  process.kill(desk.stack()!.pid, "SIGKILL");
  const { status, stdout } = await exited;
  expect([status, JSON.parse(stdout).error.code]).toEqual([3, "stack.stopped"]);
  await desk.until(() => expect(desk.processes()).toEqual([]));

  fs.rmSync(join(desk.dir, "a.pid"));
  expect(await desk.json("status", id)).toMatchObject({ exit: 0, state: "paused" });
  expect(fs.existsSync(join(desk.dir, "a.pid"))).toBe(false);

  desk.set("hold", false);
  expect(await desk.json("resume", id)).toMatchObject({ exit: 0, state: "done" });
  expect(desk.git("rev-list", "--count", "main..work")).toBe("1\n");
});

test("detached runs that start at once share one stack, which stops after the last", async () => {
  const desk = new Desk();
  desk.set("hold", true);
  const detach = (id: string) => desk.json("run", desk.plan([id], { target: `work-${id}` }), "--detach");
  expect(await Promise.all([detach("a"), detach("b")])).toMatchObject([{ exit: 0 }, { exit: 0 }]);
  const agent = await desk.agentOf("a");
  desk.notice();
  expect((await desk.json("status")).items).toMatchObject([{ state: "active" }, { state: "active" }]);
  expect(isAlive(agent)).toBe(true);

  desk.set("hold", false);
  await desk.until(() => expect(desk.processes()).toEqual([]));
  expect(desk.git("show", "work-a:a.txt", "work-b:b.txt")).toBe("started\nstarted\n");
});

test("a bad setting is reported by the command that started the stack", async () => {
  const desk = new Desk();
  const { status, stderr } = await desk.start(["run", desk.plan(["a"])], { LANEWAY_SLOTS: "many" }).exited;
  expect([status, stderr]).toEqual([2, expect.stringContaining("LANEWAY_SLOTS")]);
  expect(desk.processes()).toEqual([]);
});
