import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { inOtherNode } from "../testing/other-node.ts";
import { withMachineLock } from "./lock.ts";

const { signal } = new AbortController();

test("holders of one name take turns, while another name is free", async () => {
  const name = crypto.randomUUID();
  const steps = [];
  const work = async () => {
    steps.push("in");
    await withMachineLock(`${name}/other`, signal, () => setImmediate());
    steps.push("out");
  };
  await Promise.all([1, 2, 3].map(() => withMachineLock(name, signal, work)));
  expect(steps.join(" ")).toBe("in out in out in out");
});

test("work that fails releases the lock", async () => {
  const name = crypto.randomUUID();
  await expect(withMachineLock(name, signal, () => Promise.reject(new Error("red")))).rejects.toThrow("red");
  expect(await withMachineLock(name, signal, async () => "next")).toBe("next");
});

test("another process holds the lock until it is killed, and a wait can be aborted", async () => {
  const name = crypto.randomUUID();
  const { node } = await inOtherNode(`
    await lib.withMachineLock("${name}", new AbortController().signal, () => {
      console.log("held");
      return new Promise((resolve) => setTimeout(resolve, 300_000));
    });`);
  await expect(withMachineLock(name, AbortSignal.timeout(100), async () => {})).rejects.toMatchObject({
    name: "TimeoutError",
  });
  const waiting = withMachineLock(name, signal, async () => "mine");
  node.kill("SIGKILL");
  expect(await waiting).toBe("mine");
});
