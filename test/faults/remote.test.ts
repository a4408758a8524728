import { renameSync } from "node:fs";
import { expect, test } from "vitest";
import { codesOf, expectLandedOnce, lanesOf, Stack, TARGET, task } from "../kit/index.ts";

test("backs off from a remote that rejects the landing, then parks the run with the remote's own words", async () => {
  const stack = await Stack.start();
  stack.repo.git("branch", TARGET, "main");
  stack.repo.hook("pre-receive", `grep -q ' refs/heads/' || exit 0; echo 'Frozen for the release' >&2; exit 1`);

  const run = await stack.run({ limits: { deferrals: 1 }, tasks: [task("a")] });

  expect(run).toMatchObject({ state: "needs_human", reason: { code: "target.refused" } });
  expect(run.reason!.message).toContain("Frozen for the release");
  const [first, second] = await lanesOf(stack, run.id, "land");
  expect(Date.parse(second!.claimed_at!) - Date.parse(first!.ended_at!)).toBeGreaterThanOrEqual(1000);

  stack.repo.hook("pre-receive", null);
  await stack.client.resume(run.id);
  await expectLandedOnce(stack, run.id);
  expect(await codesOf(stack, run.id, "build")).toEqual(["built"]);
});

test("keeps an agent's work while the remote is down, and lands it once the remote is back", async () => {
  const stack = await Stack.start();
  stack.agent.on("build", "[ -e a.txt ] || { signal started; await down; deliver 'made in the outage'; }");
  const run = await stack.submit({ limits: { deferrals: 1 }, tasks: [task("a")] });
  await stack.agent.signalled("started");

  renameSync(stack.repo.url, `${stack.repo.url}.away`);
  stack.agent.signal("down");
  const { a } = (await stack.rest(run)).task;
  expect(a).toMatchObject({ state: "needs_human", reason: { code: "git.failed" } });
  expect(a!.reason!.message).toContain("does not appear to be a git repository");

  renameSync(`${stack.repo.url}.away`, stack.repo.url);
  await stack.client.retry(run, "a");
  await expectLandedOnce(stack, run);
  expect(stack.repo.read("a.txt")).toBe("made in the outage");
});
