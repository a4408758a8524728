import { expect, test } from "vitest";
import { checkpointEveryMs } from "./checkpoint-pace.ts";

test.each([
  ["git@github.com:acme/shop.git", 4, 2],
  ["git@github.com:acme/shop.git", 12, 4],
  ["https://github.com/acme/shop", 200, 10],
  ["https://github.com.example.com/acme/shop", 12, 2],
  ["/srv/github.com/shop.git", 12, 2],
])("on %s with %i places, a builder saves every %i minutes", (repo, parallel, minutes) => {
  expect(checkpointEveryMs(repo, { parallel, limits: { checkpoint: 120_000 } })).toBe(minutes * 60_000);
});
