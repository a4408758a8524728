import { expect, test } from "vitest";
import { MortalServer, scratchFolder } from "../kit/index.ts";

// The global set-up has fetched Postgres by now.
test("nats-server is at hand before the network goes", async () => {
  expect((await MortalServer.nats(scratchFolder())).url).toMatch(/^nats:/);
});
