import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import net from "node:net";
import { join } from "node:path";
import { Client } from "@laneway/client";
import { expect, onTestFinished, test } from "vitest";
import { Desk, isAlive } from "../cli/desk.ts";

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

/** A plan whose check writes down what `shop-tool` prints, and the secret that it was given. */
function toolPlan(desk: Desk, id: string, then = "true") {
  const run = `echo "$(shop-tool) $DEPLOY $MODEL_KEY" >> '${desk.dir}/seen'; ${then}`;
  const limits = { refine_rounds: 0 };
  return desk.plan([id], { target: `work-${id}`, limits, checks: [{ run, secrets: ["DEPLOY"] }] });
}

function shellWith(desk: Desk, name: string) {
  fs.mkdirSync(join(desk.dir, name));
  fs.writeFileSync(join(desk.dir, name, "shop-tool"), `#!/bin/sh\necho ${name}-tool\n`, { mode: 0o755 });
  return { PATH: `${join(desk.dir, name)}:${desk.env.PATH}`, DEPLOY: `${name}-secret` };
}

test("a running stack gives lanes the shell that submitted or retried the run, and says when there is none", async () => {
  const desk = new Desk();
  const seen = () => fs.readFileSync(join(desk.dir, "seen"), "utf8").trim().split("\n").at(-1);
  desk.start(["up"], shellWith(desk, "stack"));
  const { url, token } = await desk.until(() => ({ url: desk.stack()!.url, token: desk.stack()!.token }));

  const first = { ...shellWith(desk, "first"), LANEWAY_AGENT_ENV: "MODEL_KEY", MODEL_KEY: "model-key" };
  const plan = toolPlan(desk, "a", 'test "$DEPLOY" = second-secret');
  const parked = await desk.start(["run", plan, "--json"], first).exited;
  expect(seen()).toBe("first-tool first-secret model-key");
  expect(parked.stderr).not.toMatch(/Not applied|shell\.missing/);

  const retried = await desk.start(["retry", JSON.parse(parked.stdout).id, "a"], shellWith(desk, "second")).exited;
  expect([retried.status, seen()]).toEqual([0, "second-tool second-secret"]);

  const document = { ...JSON.parse(fs.readFileSync(toolPlan(desk, "b"), "utf8")), title: "B", repo: desk.repo };
  const client = new Client({ url, token });
  const { id } = await client.submit(document);
  const events = [];
  for await (const event of client.events(id, 0)) events.push(JSON.stringify(event));
  expect(seen()).toBe("stack-tool stack-secret");
  expect(events.filter((event) => event.includes("shell.missing"))).toHaveLength(1);
});

test("a command changes nothing on a stack whose greeting has no version, and says to restart it", async () => {
  const desk = new Desk();
  const requests: string[] = [];
  const gateway = http.createServer((request, reply) => {
    requests.push(request.method!);
    reply.writeHead(500).end();
  });
  await once(gateway.listen(0, "127.0.0.1"), "listening");
  const address = { url: `http://127.0.0.1:${(gateway.address() as net.AddressInfo).port}`, token: "token" };
  const home = join(desk.dir, "old");
  fs.mkdirSync(join(home, "stack"), { recursive: true });
  const host = net.createServer((socket) => {
    socket.write(`${JSON.stringify({ type: "ready", address, settings: {} })}\n`);
    socket.on("data", () => socket.end('{"type":"staying"}\n'));
  });
  await once(host.listen(join(home, "stack/socket")), "listening");
  onTestFinished(() => [host, gateway].forEach((server) => server.close()));

  const { status, stdout } = await desk.start(["run", desk.plan(["a"]), "--json"], { LANEWAY_HOME: home }).exited;

  expect([status, requests]).toEqual([3, []]);
  expect(JSON.parse(stdout).error).toMatchObject({ code: "stack.outdated", message: expect.stringMatching(/restart/) });
});

test("lanes work under a path without spaces when the home has some", async () => {
  const desk = new Desk();
  const checks = ['case "$PWD$HOME$TMPDIR" in *" "*) exit 1;; esac'];
  expect(desk.home).toContain(" ");
  expect(await desk.json("run", desk.plan(["a"], { checks }))).toMatchObject({ exit: 0, state: "done" });
});

test("a shell that is set up for a cluster's servers still gets a local stack", async () => {
  const desk = new Desk();
  const forCluster = {
    LANEWAY_NATS_USER: "gateway",
    LANEWAY_NATS_PASSWORD: "the cluster's",
    LANEWAY_NATS_CA_FILE: "ca.crt",
    LANEWAY_NATS_CERT_FILE: "tls.crt",
    LANEWAY_NATS_KEY_FILE: "tls.key",
    LANEWAY_ADMIN_TOKEN: "short",
    PGPASSWORD: "the cluster's",
    PGSSLMODE: "verify-full",
  };
  const { status, stderr } = await desk.start(["run", desk.plan(["a"])], forCluster).exited;
  expect(status, stderr).toBe(0);
});
