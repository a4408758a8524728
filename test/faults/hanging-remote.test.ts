import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createServer, type AddressInfo } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { codesOf, expectLandedOnce, Stack, stickLandingPush, stickOnce, task, until } from "../kit/index.ts";

/** The first push of a builder's work hangs. */
function stickWorkPush(stack: Stack) {
  const isWork = "read -r old new ref; git log -1 --format=%s $new 2>/dev/null | grep -q '^Work on task'";
  stack.repo.hook("pre-receive", `${isWork} || exit 0; echo $$ >> ${stack.dir}/hooks; ${stickOnce(stack)}`);
}

test("a pause ends a push that hangs, and the work that it held is there after the resume", async () => {
  const stack = await Stack.start();
  stickWorkPush(stack);
  stack.agent.on("build", "[ -e a.txt ] || [ -e $STAGE/signals/stuck ] || deliver 'before the pause'");
  const run = await stack.submit({ limits: { attempts: 1, deferrals: 0 }, tasks: [task("a")] });
  await stack.agent.signalled("stuck");
  const hook = readFileSync(join(stack.dir, "hooks"), "utf8").trim();

  await stack.client.pause(run);
  await until(async () => (await codesOf(stack, run, "build"))[0] === "lane.stopped");
  await until(() => !existsSync(`/proc/${hook}/cwd`));

  await stack.client.resume(run);
  await expectLandedOnce(stack, run);
  expect(stack.repo.read("a.txt")).toBe("before the pause");
});

test("a cancel ends a lane whose remote accepts the connection and never answers", async () => {
  const connections: unknown[] = [];
  const server = createServer((socket) => connections.push(socket.resume().on("error", () => {})));
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  onTestFinished(() => void server.close());
  const stack = await Stack.start();
  const silent = `git://127.0.0.1:${(server.address() as AddressInfo).port}/shop`;
  writeFileSync(join(stack.dir, "user/.gitconfig"), `[url "${silent}"]\ninsteadOf = ${stack.repo.url}\n`);
  const run = await stack.submit({ tasks: [task("a")] });
  await until(() => connections.length > 0);

  await stack.client.cancel(run);
  expect((await stack.rest(run)).state).toBe("cancelled");
  expect(await codesOf(stack, run, "prepare")).toEqual(["lane.stopped"]);
});

test("a cancel does not stop a recorded landing whose push hangs, but limits.timeout bounds it", async () => {
  const stack = await Stack.start();
  stickLandingPush(stack, "pre-receive", "target");
  const run = await stack.submit({ limits: { timeout: "6s" }, tasks: [task("a", { risk: "routine" })] });
  await stack.agent.signalled("stuck");

  await stack.client.cancel(run);
  expect((await stack.rest(run)).task.a).toMatchObject({ outcome: "landed" });
  const [first] = (await stack.client.lanes(run)).filter(({ kind }) => kind === "land");
  expect(await stack.client.log(run, first!.id)).toContain("did not finish within 6 s");
});
