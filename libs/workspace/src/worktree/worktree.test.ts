import { expect, test } from "vitest";
import { changedPaths } from "../changes.ts";
import { moveBranch, pushLaneRef } from "../remote/remote.ts";
import { Machine, storedText } from "../testing/machine.ts";

const HISTORY = `new origin; git config uploadpack.allowFilter true; mkdir docs src
  echo old > docs/a; echo old > src/a; commit; git tag -am Release v1.0; echo new > docs/a; echo new > src/a; commit`;

test.for([
  ["a clone", "git clone -q origin app"],
  ["a bare repository", "git clone -q --bare origin app"],
  ["a blobless clone", 'git clone -q --filter=blob:none "file://$PWD/origin" app'],
  ["a treeless clone that has checked nothing out", 'git clone -qn --filter=tree:0 "file://$PWD/origin" app'],
  ["a sparse, blobless clone", 'git clone -q --sparse --filter=blob:none "file://$PWD/origin" app'],
  ["a linked worktree with a detached HEAD", "git clone -q origin first; git -C first worktree add -qd ../app v1.0"],
] as const)("a lane on %s has every file, the tags and the branches", async ([, clone]) => {
  const machine = new Machine();
  machine.sh(".", HISTORY);
  machine.sh(".", clone);
  const worktree = await machine.open("app");

  expect(machine.inLane("cat docs/a src/a; git status --porcelain")).toBe("new\nnew");
  expect(machine.inLane("git describe")).toMatch(/^v1\.0-1-g/);
  const heads = machine.inLane("git rev-parse HEAD main origin/main origin/HEAD laneway/work").split("\n");
  expect(new Set(heads).size).toBe(1);
  machine.inLane("echo mine > src/a");
  expect(await storedText(worktree, await worktree.snapshot(), "src/a")).toBe("mine");
});

test("a partial clone that cannot download says so, and a SHA-256 repository says what it is", async () => {
  const machine = new Machine();
  machine.sh(".", HISTORY);
  machine.sh(".", 'git clone -qn --filter=blob:none "file://$PWD/origin" app; mv origin gone');
  machine.sh(".", "git init -q -b main --object-format=sha256 long; cd long; touch a; commit");

  const failure = (message: RegExp) => ({
    failure: { code: "checkout.failed", message: expect.stringMatching(message) },
  });
  await expect(machine.open("app")).rejects.toMatchObject(failure(/partial clone.*git fetch origin/));
  await expect(machine.open("long")).rejects.toMatchObject(failure(/SHA-256/));
});

test("refs can be made in a partial clone at a commit that it got from its origin", async () => {
  const machine = new Machine();
  machine.sh(".", HISTORY);
  machine.sh(".", 'git clone -q --filter=blob:none "file://$PWD/origin" app');
  const [head = "", older = ""] = machine.sh("app", "git rev-parse main main~").split("\n");
  const { mirror } = await machine.open("app");

  await pushLaneRef(mirror, "refs/laneway/run/1", head);
  await moveBranch(mirror, "target", null, older);
  await expect(moveBranch(mirror, "target", null, head)).rejects.toThrow("already exists");
  await moveBranch(mirror, "target", older, head);

  expect(machine.sh("app", "git rev-parse target refs/laneway/run/1")).toBe(`${head}\n${head}`);
});

test("a shallow clone's lanes gain the history that its user fetches later", async () => {
  const machine = new Machine();
  machine.sh(".", HISTORY);
  machine.sh(".", 'git clone -q --depth=1 "file://$PWD/origin" app');
  const worktree = await machine.open("app");
  expect(machine.inLane("git rev-list --count HEAD")).toBe("1");

  machine.sh("app", "git fetch -q --unshallow --no-tags");
  await machine.checkOut(worktree, { run: "later" });
  expect(machine.inLane("git rev-list --count HEAD")).toBe("2");
});

test("the mirror of a partial clone can be repacked, and keeps work that was never pushed", async () => {
  const machine = new Machine();
  machine.sh(".", HISTORY);
  machine.sh(".", 'git clone -q --filter=blob:none "file://$PWD/origin" app');
  const worktree = await machine.open("app");
  const { mirror } = worktree;
  machine.inLane("echo mine > src/a");
  const work = await mirror.commit(await worktree.snapshot(), [machine.sh("app", "git rev-parse main")], "Work");
  await mirror.writeRef("refs/stranded/work", work);
  for (let pack = 10; pack <= 30; pack += 1)
    await mirror.git(["-c", "fastimport.unpackLimit=0", "fast-import"], { input: `blob\ndata 2\n${pack}\n` });

  await machine.mirrors.prune(new AbortController().signal);

  expect((await mirror.git(["count-objects", "-v"])).text).toMatch(/^packs: [123]$/m);
  expect(await storedText(worktree, work, "src/a")).toBe("mine");
});

test("ignores what the user's git status does, and follows a change of their rules", async () => {
  const machine = new Machine();
  machine.sh(
    ".",
    "new app; echo '!wanted.global' > .gitignore; commit; printf '*.info\\r\\n!b.global' > .git/info/exclude",
  );
  machine.sh(".", "mkdir -p ~/.config/git; printf '*.global' > ~/.config/git/ignore; echo '*.named' > ~/named");
  const worktree = await machine.worktreeOf("app");
  const files = "touch a.global b.global wanted.global a.info a.named";
  const untracked = `${files}; git ls-files --others --exclude-standard`;

  for (const change of ["true", "git config --global core.excludesFile '~/named'"]) {
    machine.sh("app", change);
    await machine.checkOut(worktree);
    const before = await worktree.snapshot();
    const expected = machine.sh("app", untracked);
    expect(machine.inLane(untracked)).toBe(expected);
    const added = await changedPaths(worktree.mirror, before, await worktree.snapshot());
    expect(added.map(({ path }) => path).join("\n")).toBe(expected);
  }
});

test("converts line ends and encodings as the user's git does, also after the rules have changed", async () => {
  const machine = new Machine();
  machine.sh(".", "new app; echo a > a.txt; echo '$Id$' > id.c; commit");
  const worktree = await machine.open("app");
  machine.sh("app", "printf '*.c ident\\n*.rc working-tree-encoding=UTF-16LE\\n' > .gitattributes; commit");
  machine.sh("app", "git config core.autocrlf true");

  expect(await machine.checkOut(worktree)).toBe(true);

  expect(machine.inLane("cat a.txt id.c; git status --porcelain")).toMatch(/^a\r\n\$Id: \w{40} \$$/);
  machine.inLane(String.raw`printf 'b\r\nc' > b.txt; printf 'h\0i\0' > b.rc`);
  const tree = await worktree.snapshot();
  expect([await storedText(worktree, tree, "b.txt"), await storedText(worktree, tree, "b.rc")]).toEqual(["b\nc", "hi"]);
});
