import { once } from "node:events";
import { createServer } from "node:net";
import { expect, onTestFinished, test, vi } from "vitest";
import { inOtherNode } from "../testing/other-node.ts";
import { tryClaim } from "./claim.ts";
import { reservePorts } from "./ports.ts";

// Every search starts at the same block, so that a collision is certain rather than rare.
vi.mock("node:crypto", async (original) => ({ ...(await original()), randomInt: () => 0 }));

async function reserve(count) {
  const block = await reservePorts(count);
  onTestFinished(() => block.release());
  return block;
}

test("blocks of different sizes never overlap, and lie below the ephemeral range", async () => {
  const counts = [10, 10, 1, 25, 10, 3];
  const blocks = await Promise.all(counts.map(reserve));
  const ports = blocks.flatMap(({ first }, index) => Array.from({ length: counts[index] }, (_, step) => first + step));
  expect(new Set(ports).size).toBe(59);
  expect(Math.max(...ports)).toBeLessThan(32_768);
});

test("a block in which something listens is passed over", async () => {
  const block = await reserve(10);
  const server = createServer().listen(block.first + 7, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  await block.release();
  expect((await reserve(10)).first).not.toBe(block.first);
});

test("another process keeps its block until it dies", async () => {
  const { node, printed } = await inOtherNode(`
    console.log(String((await lib.reservePorts(10)).first));
    setTimeout(() => {}, 300_000);`);
  expect(await tryClaim(`ports:${printed}`)).toBeUndefined();
  node.kill("SIGKILL");
  await once(node, "exit");
  const release = await tryClaim(`ports:${printed}`);
  expect(release).toBeDefined();
  await release();
});

test("refuses a count that makes no sense", async () => {
  await expect(reservePorts(0)).rejects.toThrow("ask for 1 to 1000");
});
