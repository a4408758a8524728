import { once } from "node:events";
import fs from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { Desk } from "../cli/desk.ts";

test("up says that watches do not tick in a stack that a run has started, and what to do", async () => {
  const desk = new Desk();
  desk.set("hold", true);
  await desk.laneway("run", desk.plan(["a"]), "--detach");
  const up = desk.start(["up"]);
  await desk.until(() => expect(up.output.stdout).toContain("is up"));
  await desk.laneway("down");
  expect((await up.exited).stderr).toMatch(/Watches do not tick.*`laneway down`, then `laneway up`/);
});

test("down saves the work and says how to go on, whoever else is attached, and is safe to repeat", async () => {
  const desk = new Desk();
  const host = desk.start(["up"]);
  await desk.until(() => expect(host.output.stdout).toContain("is up"));
  const guest = desk.start(["up"]);
  desk.set("hold", true);
  const follower = desk.start(["run", desk.plan(["a"])]);
  await desk.agentOf("a");
  await desk.until(() => expect(guest.output.stdout).toContain("is up"));
  desk.notice();
  const { token } = desk.stack()!;

  const { status, stdout } = await desk.laneway("down");

  const [, id = ""] = /laneway resume (\w+)/.exec(stdout)!;
  expect([status, desk.stack()]).toEqual([0, undefined]);
  for (const up of [host, guest])
    expect(await up.exited).toMatchObject({ status: 0, stderr: expect.stringContaining("`laneway down`") });
  expect(guest.output.stderr).not.toContain("Watches do not tick");
  const followed = await follower.exited;
  expect(followed.stdout + followed.stderr).toContain("laneway resume");
  expect(followed.stderr).toContain("Watch it");
  expect(followed.stdout + followed.stderr + fs.readFileSync(join(desk.home, "stack/log"))).not.toContain(token);
  expect(desk.processes()).toEqual([]);
  expect(await desk.json("down")).toEqual({ exit: 0, was_running: false, paused: [] });
  const [saved] = desk.git("for-each-ref", "--format=%(refname)", `refs/laneway/${id}`).split("\n");
  expect(desk.git("show", `${saved}:a.txt`)).toBe("started\n");
});

test("a run whose task asks is heard of in Slack, amended, counted and cleaned up after", async () => {
  const messages: { text: string }[] = [];
  const slack = createServer((request, reply) => {
    void json(request).then((message) => reply.end(messages.push(message) && "ok"));
  });
  await once(slack.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => slack.close().closeAllConnections());
  const desk = new Desk();
  Object.assign(desk.env, {
    LANEWAY_WEBHOOK_URL: `http://127.0.0.1:${slack.address().port}/hook`,
    LANEWAY_WEBHOOK_FORMAT: "slack",
    LANEWAY_WEBHOOK_QUESTIONS: "on",
  });
  const script = `echo work > "$LANEWAY_TASK.txt"
    [ "$LANEWAY_TASK" = a ] || echo '{"status": "blocked", "question": "Why?"}' > "$LANEWAY_RESULT"`;
  const fields = { target: "laneway/work", agents: { build: { command: ["sh", "-c", script] } } };
  const task = (id: string, depends_on: string[] = []) => ({ id, scope: [`${id}.txt`], risk: "routine", depends_on });
  const tasks = [task("a"), task("b"), task("c", ["b"])];

  // The stack stops as soon as the run needs a person, and has told Slack by then.
  const { id } = await desk.json("run", desk.plan(["first"], { ...fields, tasks }));
  expect(messages.map(({ text }) => text).toSorted()).toEqual([
    `Run \`${id}\` needs a person: 1 landed, 1 parked, 1 unfinished.`,
    `Task \`b\` of run \`${id}\` has a question.`,
  ]);

  const up = desk.start(["up"]);
  await desk.until(() => expect(up.output.stdout).toContain("is up"));
  const amended = await desk.laneway("amend", id, desk.plan(["next"], { ...fields, tasks: tasks.slice(0, 2) }));
  expect(amended.stderr).toContain("Dropped 1 task: c.\n");
  expect((await desk.laneway("skip", id, "b")).stdout).toContain("is done: 1 landed, 2 skipped in");
  expect((await desk.laneway("status")).stdout).toMatch(/done +1 landed, 2 skipped/);

  desk.git("merge", "-q", "laneway/work");
  const refs = () => desk.git("for-each-ref", "--format=%(refname)");
  const before = refs();
  const listed = await desk.laneway("clean");
  expect(listed.stdout).toMatch(/the only copy of work that never landed: Work on task b[^]*Add --yes/);
  expect(refs()).toBe(before);

  const asking = desk.startOnTerminal(["clean"]);
  await desk.until(() => expect(asking.output.stdout).toContain("Remove 1 item?"));
  asking.child.stdin.write("y\n");
  expect((await asking.exited).status).toBe(0);
  expect(refs()).toBe(before.replace("refs/heads/laneway/work\n", ""));
  expect(fs.readdirSync(join(desk.home, "mirrors"))).toHaveLength(1);

  await desk.laneway("down");
  expect(await desk.json("clean", "--yes", "--unlanded")).toMatchObject({ exit: 0, problems: [] });
  expect([refs(), fs.readdirSync(join(desk.home, "mirrors"))]).toEqual(["refs/heads/main\n", []]);
});
