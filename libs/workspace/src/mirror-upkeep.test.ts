import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, utimesSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import type { Mirror } from "./mirror.ts";
import { Mirrors } from "./mirrors.ts";
import { gitAccessOf } from "./remote/access.ts";
import { removeTree } from "./remove-tree.ts";

const { signal } = new AbortController();
const daysAgo = (days: number) => new Date(Date.now() - days * 86_400_000);
const age = (path: string, days: number) => utimesSync(path, daysAgo(days), daysAgo(days));

function freshMirrors() {
  const dir = mkdtempSync(join(tmpdir(), "laneway-mirrors-"));
  onTestFinished(() => removeTree(dir));
  return new Mirrors(dir, gitAccessOf({ PATH: process.env.PATH }));
}

/** As loose objects, each commit with one file of its own. */
async function importCommits(mirror: Mirror, commits: { ref: string; days: number }[]) {
  const input = commits.map(({ ref, days }) => {
    const committer = `committer T <t@example.com> ${Math.floor(daysAgo(days).getTime() / 1000)} +0000`;
    return `commit ${ref}\n${committer}\ndata 0\nM 644 inline file\ndata ${ref.length}\n${ref}\n`;
  });
  await mirror.git(["fast-import", "--quiet"], { input: input.join("") });
}

async function clutter(mirror: Mirror) {
  for (let pack = 0; pack <= 20; pack += 1)
    await mirror.git(["-c", "fastimport.unpackLimit=0", "fast-import"], { input: `blob\ndata 2\n${pack + 10}\n` });
}

test("a mirror is removed once no lane has opened it for 14 days, and made again when one does", async () => {
  const mirrors = freshMirrors();
  const [unused, recent, reopened] = await Promise.all(["/a", "/b", "/c"].map((repo) => mirrors.open(repo)));
  age(unused!.dir, 15);
  age(recent!.dir, 13);
  age(reopened!.dir, 15);
  await mirrors.open("/c");

  await mirrors.prune(signal);

  expect(readdirSync(mirrors.dir).map((name) => join(mirrors.dir, name))).toEqual(
    [recent!.dir, reopened!.dir].toSorted(),
  );
  expect(await (await mirrors.open("/a")).readRef("refs/heads/main")).toBeNull();
});

test("old stranded work, all but the newest 32 branches, and a dead git's lock are dropped", async () => {
  const mirrors = freshMirrors();
  const mirror = await mirrors.open("/a");
  const branches = Array.from({ length: 34 }, (_, days) => ({ ref: `refs/heads/${days + 10}`, days }));
  await importCommits(mirror, [
    ...branches,
    { ref: "refs/stranded/old", days: 15 },
    { ref: "refs/stranded/new", days: 13 },
  ]);
  const [dead, live] = [join(mirror.dir, "refs/stranded/old.lock"), join(mirror.dir, "refs/heads/10.lock")];
  for (const lock of [dead, live]) writeFileSync(lock, "");
  age(dead, 1);

  await mirrors.prune(signal);

  const { text } = await mirror.git(["for-each-ref", "--format=%(refname)"]);
  expect(text.split("\n")).toEqual([...branches.slice(0, 32).map(({ ref }) => ref), "refs/stranded/new"]);
  expect([existsSync(dead), existsSync(live)]).toEqual([false, true]);
});

test("repacking drops old objects that no ref names, but not new ones, nor old ones that a lane has asked for", async () => {
  const mirrors = freshMirrors();
  const mirror = await mirrors.open("/a");
  const unnamedCommit = async (ref: string) => {
    await importCommits(mirror, [{ ref, days: 20 }]);
    const commit = (await mirror.readRef(ref))!;
    await mirror.writeRef(ref, null);
    return commit;
  };
  const [forgotten, resumed] = [await unnamedCommit("refs/forgotten"), await unnamedCommit("refs/resumed")];
  execFileSync("find", [mirror.objectsDir, "-type", "f", "-exec", "touch", "-t", "200101010000", "{}", "+"]);
  const fresh = await unnamedCommit("refs/fresh");
  await mirror.obtain(resumed, []);
  await clutter(mirror);

  await mirrors.prune(signal);

  expect((await mirror.git(["count-objects", "-v"])).text).toMatch(/^count: 0\n.*\npacks: [12]\n/s);
  expect((await mirror.git(["cat-file", "blob", `${resumed}:file`])).text).toBe("refs/resumed");
  expect((await mirror.git(["cat-file", "blob", `${fresh}:file`])).text).toBe("refs/fresh");
  await expect(mirror.obtain(forgotten, [])).rejects.toThrow("no longer holds");
});
