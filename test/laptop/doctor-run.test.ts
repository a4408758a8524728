import { once } from "node:events";
import fs from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Desk, isAlive } from "../cli/desk.ts";

function deskWithFile() {
  const desk = new Desk();
  fs.writeFileSync(join(desk.repo, "stamp"), "never\n");
  desk.git("add", "stamp");
  desk.git("-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "-m", "Add a stamp");
  return desk;
}

const stepsOf = ({ checks }) => checks.slice(checks.findIndex(({ check }) => check === "base"));

test("doctor --run tells how each step goes on the base, starts no agent and moves no branch", async () => {
  const desk = deskWithFile();
  const plan = desk.plan(["a"], {
    setup: "echo installed",
    services: [{ run: 'echo listening; touch "$TMPDIR/up"; sleep 600', ready: 'test -e "$TMPDIR/up"' }],
    checks: ["echo 2 tests failed; false", 'test -e "$TMPDIR/up"', "date > stamp"],
    tasks: [{ id: "a", checks: ["test -e a.txt", "true", "no-such-runner"] }],
  });
  const refs = desk.git("for-each-ref");

  const result = await desk.json("doctor", plan, "--run");

  expect(stepsOf(result)).toMatchObject([
    { check: "base", state: "ok", message: expect.stringContaining("main at") },
    { check: "setup", state: "ok", output: "installed" },
    { check: "service", state: "ok", output: "listening" },
    { check: "check", state: "failed", output: "2 tests failed" },
    { check: "check", state: "ok" },
    { check: "check", state: "warning", message: expect.stringContaining("tracked stamp") },
    { check: "check of a", state: "ok", message: expect.stringContaining("red, as expected") },
    { check: "check of a", state: "warning", message: expect.stringContaining("already green") },
    { check: "check of a", state: "warning", output: expect.stringContaining("not found") },
  ]);
  expect([result.ok, result.exit === 0]).toEqual([false, false]);
  expect([desk.git("for-each-ref"), fs.existsSync(join(desk.dir, "a.pid"))]).toEqual([refs, false]);
});

test("doctor takes a plan that has only settings, as a watch on issues does", async () => {
  const desk = deskWithFile();
  const settings = { tasks: undefined, setup: "echo installed", checks: ["true"], defaults: { checks: ["false"] } };
  const plan = desk.plan(["settings"], settings);

  expect(await desk.json("doctor", plan)).toMatchObject({ exit: 0, ok: true });
  expect(stepsOf(await desk.json("doctor", plan, "--run"))).toMatchObject(
    ["base", "setup", "check", "check of any-task"].map((check) => ({ check, state: "ok" })),
  );
  expect((await desk.json("run", plan)).error.message).toContain("at least one task");
});

test("a run reuses the set-up that doctor --run has made", async () => {
  const desk = deskWithFile();
  const setup = { run: `echo ran >> ${desk.dir}/installs; mkdir deps; touch deps/tool`, inputs: ["stamp"] };
  const plan = desk.plan(["a"], { setup, keep: ["deps"], checks: ["test -e deps/tool"] });

  expect((await desk.json("doctor", plan, "--run")).exit).toBe(0);
  expect((await desk.json("run", plan)).exit).toBe(0);

  expect(fs.readFileSync(join(desk.dir, "installs"), "utf8")).toBe("ran\n");
});

test("Ctrl-C ends the service and the check that doctor --run has started", async () => {
  const desk = deskWithFile();
  const linger = (name: string) => `echo $$ > ${desk.dir}/${name}.pid; exec sleep 600`;
  const plan = desk.plan(["a"], { services: [linger("service")], checks: [linger("check")] });
  const doctor = desk.start(["doctor", plan, "--run"]);
  const pids = [await desk.agentOf("service"), await desk.agentOf("check")];

  doctor.child.kill("SIGINT");

  const { status, stdout } = await doctor.exited;
  expect([status === 0, pids.filter(isAlive)]).toEqual([false, []]);
  expect(stdout).toContain("Interrupted");
});

test("with LANEWAY_URL set, doctor --run says that it has not tried the workers", async () => {
  const desk = deskWithFile();
  const plan = desk.plan(["a"], { setup: "echo no such package; exit 1", checks: ["true"] });
  const { stdout } = await desk.start(["doctor", plan, "--run"], { LANEWAY_URL: await unavailableGateway() }).exited;

  expect(stdout).toMatch(/ran on this machine.*failed +setup .*\| no such package/s);
});

async function unavailableGateway() {
  const server = createServer((_, response) => response.writeHead(503).end());
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}
