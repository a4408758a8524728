import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { connect } from "nats";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { startNats } from "./nats.ts";

const dir = fs.mkdtempSync(join(tmpdir(), "laneway-nats-"));
afterAll(() => fs.rmSync(dir, { recursive: true }));

async function start(port) {
  const server = await startNats({ dir, toolsDir: join(tmpdir(), "laneway-test-tools"), port });
  onTestFinished(() => server.stop());
  return server;
}

test("admits only the credentials in its url, which outlast a restart", async () => {
  const first = await start();
  await first.kill();
  expect((await start(first.port)).url).toBe(first.url);
  const { host, username, password } = new URL(first.url);
  await (await connect({ servers: host, user: username, pass: password })).close();
  await expect(connect({ servers: host })).rejects.toThrow(/authorization/i);
});

test("says so when the port that was asked for is taken", async () => {
  const { port } = await start();
  await expect(start(port)).rejects.toMatchObject({ kind: "unavailable", message: expect.stringMatching(/in use/) });
});
