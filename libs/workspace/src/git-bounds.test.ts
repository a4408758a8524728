import { expect, test } from "vitest";
import { takeTurns, withGitBounds } from "./git-bounds.ts";
import { git } from "./git.ts";

const shell = (script: string) => git(["-c", `alias.run=!${script}`, "run"], { env: { PATH: process.env.PATH } });

test("a stop ends a call that hangs and ignores SIGTERM, and lets a quick one through", async () => {
  const stop = AbortSignal.abort();
  const hanging = withGitBounds({ stop, graceMs: 200 }, () => shell("trap '' TERM; sleep 600"));
  await expect(hanging).rejects.toMatchObject({ why: "stopped" });
  expect(await withGitBounds({ stop, graceMs: 60_000 }, () => shell("echo tidy"))).toMatchObject({ text: "tidy" });
});

test("work that nothing may stop still inherits the time limit", async () => {
  const outer = { stop: AbortSignal.abort(), graceMs: 0, timeoutMs: 200 };
  const call = withGitBounds(outer, () => withGitBounds({ stop: null }, () => shell("sleep 600")));
  await expect(call).rejects.toMatchObject({ why: "timeout" });
});

test("one that gives up waiting for its turn never runs, and lets nobody jump the queue", async () => {
  const inTurn = takeTurns();
  const ran: string[] = [];
  let finishFirst = () => {};
  const first = inTurn(() => new Promise<void>((resolve) => (finishFirst = resolve)).then(() => ran.push("first")));
  const second = withGitBounds({ stop: AbortSignal.abort() }, () => inTurn(async () => ran.push("second")));
  const third = inTurn(async () => ran.push("third"));

  await expect(second).rejects.toMatchObject({ why: "stopped" });
  finishFirst();
  await Promise.all([first, third]);
  expect(ran).toEqual(["first", "third"]);
});
