import { startNats } from "@laneway/local-stack";
import { expect, test } from "vitest";
import { scratchFolder } from "../kit/fixtures.ts";
import { TOOLS_DIR } from "../kit/servers.ts";

// The global set-up has done the same for Postgres.
test("has nats-server at hand before the network is taken away", async () => {
  const nats = await startNats({ dir: scratchFolder(), toolsDir: TOOLS_DIR });
  await nats.stop();
  expect(nats.url).toContain("127.0.0.1");
});
