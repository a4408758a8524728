import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Desk } from "./desk.ts";

test("init writes a plan that previews, and never overwrites one", async () => {
  const desk = new Desk();
  fs.writeFileSync(join(desk.repo, "package.json"), '{"scripts": {"test": "node --test"}}');
  expect(await desk.laneway("init", "--", "my agent", "--say", "a, b: [c]")).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/because package.json has the script test[^]*laneway doctor laneway.yaml --run/),
  });
  expect(fs.readFileSync(join(desk.repo, "laneway.yaml"), "utf8")).toContain("checks: [npm run test]");
  expect(await desk.json("plan", "laneway.yaml")).toMatchObject({ exit: 0, waves: [["contributing"], ["readme"]] });
  expect(await desk.json("init")).toMatchObject({ exit: 2, error: { code: "init.refused" } });
  expect(fs.existsSync(desk.home)).toBe(false);
});

test.each([
  [["frobnicate"], "usage.invalid"],
  [["resume", "../runs"], "usage.invalid"],
  [["run", "missing.yaml"], "plan.unreadable"],
])("laneway %s is bad input", async (args, code) => {
  expect(await new Desk().json(...args)).toMatchObject({ exit: 2, error: { code } });
});

test("a person approves a run, reads why a task failed, and retries it, through the gateway of `up`", async () => {
  const desk = new Desk();
  const up = desk.start(["up"]);
  await desk.until(() => expect(up.output.stdout).toContain("is up"));
  desk.notice();
  const { url, token } = desk.stack()!;
  Object.assign(desk.env, { LANEWAY_URL: url, LANEWAY_TOKEN: token });

  desk.set("broken", true);
  fs.writeFileSync(join(desk.repo, "draft.txt"), "");
  const proposed = await desk.laneway(
    "run",
    desk.plan(["a"], { repo: ".", approval: "required", limits: { attempts: 1 } }),
  );
  expect([proposed.status, proposed.stderr]).toEqual([1, expect.stringContaining("your changes to draft.txt")]);
  const [, id = "", digest = ""] = /laneway approve (\w+) --digest (\S+)/.exec(proposed.stdout)!;

  const parked = await desk.laneway("approve", id, "--digest", digest);
  expect([parked.status, parked.stdout]).toEqual([1, expect.stringContaining(`laneway retry ${id} a`)]);
  expect((await desk.laneway("logs", id, "a")).stdout).toMatch(/^working on a$/m);

  desk.set("broken", false);
  const done = await desk.laneway("retry", id);
  expect([done.status, done.stdout]).toEqual([0, expect.stringMatching(/^a +landed/m)]);
  expect((await desk.laneway("diff", id, "a")).stdout).toContain("+started");

  up.child.kill("SIGTERM");
  expect((await up.exited).status).toBe(0);
  expect(desk.processes()).toEqual([]);
  expect(await desk.json("status")).toMatchObject({ exit: 3, error: { code: "gateway.unreachable" } });
});

test("the demo meets a scope lock, a red check and a refusal, and its program works", async () => {
  const desk = new Desk();
  const { status, stdout, stderr } = await desk.start(["demo", "--json"], { TMPDIR: desk.dir, LANEWAY_SANDBOX: "auto" })
    .exited;
  expect(status, stdout + stderr).toBe(0);
  for (const sight of [/scripted/, /scope\.held/, /parse +check\.failed/, /evaluate +review\.rejected/]) {
    expect(stderr).toMatch(sight);
  }
  const { repo, target } = JSON.parse(stdout);
  desk.git("-C", repo, "switch", "-q", target);
  expect(execFileSync(process.execPath, [join(repo, "calc.mjs"), "2 * (8 - 3 - 2)"], { encoding: "utf8" })).toBe("6\n");
});
