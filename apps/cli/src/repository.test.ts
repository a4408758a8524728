import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { git, resolveRepository, uncommittedPaths, withoutCredentials } from "./repository.ts";

const dir = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "laneway-repository-")));
const shop = join(dir, "my shop");
const inside = join(shop, "plans/plan.yaml");
const outside = join(dir, "plan.yaml");
const LOCAL = { remote: false };

beforeAll(async () => {
  await git(dir, "init", "-q", "empty");
  await git(dir, "init", "-q", shop);
  const config = ["user.name=Test", "user.email=test@example.com", "commit.gpgsign=false"].flatMap((each) => [
    "-c",
    each,
  ]);
  await git(shop, ...config, "commit", "--allow-empty", "-m", "Start");
  await git(shop, "remote", "add", "origin", "https://me:token@example.com/shop.git");
  fs.mkdirSync(join(shop, "plans"));
  fs.writeFileSync(inside, "");
});
afterAll(() => fs.rmSync(dir, { recursive: true }));

test.each([
  [inside, undefined],
  [inside, ".."],
  [outside, "my shop"],
])("finds the repository of %s with repo: %s", async (plan, written) => {
  expect((await resolveRepository(plan, written, LOCAL)).repo).toBe(shop);
});

test("gives a remote gateway the origin, without credentials", async () => {
  expect((await resolveRepository(inside, undefined, { remote: true })).repo).toBe("https://example.com/shop.git");
});

test.each([
  ["https://token@example.com/a", "https://example.com/a"],
  ["ssh://git:p@ss@example.com/a", "ssh://git@example.com/a"],
  ["git@example.com:a@b", "git@example.com:a@b"],
])("takes the secret out of %s", (url, expected) => {
  expect(withoutCredentials(url)).toBe(expected);
});

test.each([
  [undefined, /is not in a git repository/],
  ["missing", /does not exist/],
  ["my shop/plans", /a folder inside/],
  ["empty", /no commit yet/],
])("refuses repo: %s", async (written, message) => {
  await expect(resolveRepository(outside, written, LOCAL)).rejects.toThrow(message);
});

test("does not count the plan itself as uncommitted work", async () => {
  expect(await uncommittedPaths(shop, inside)).toEqual([]);
  fs.writeFileSync(join(shop, "draft é.txt"), "");
  expect(await uncommittedPaths(shop, inside)).toEqual(["draft é.txt"]);
});
