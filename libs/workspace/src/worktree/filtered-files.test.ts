import { expect, test } from "vitest";
import { changedPaths } from "../changes.ts";
import { HAS_LFS, Machine, storedText } from "../testing/machine.ts";

/** Like git-crypt, the filter finds its key in the git folder. Like others, it gives other bytes each time. */
function vault() {
  const machine = new Machine();
  machine.sh(
    ".",
    `new app; echo n-za-m > .git/key; mkdir vault; echo 'vault/* filter=seal' > .gitattributes
    echo 'key=$(cat "$(git rev-parse --git-dir)/key") || exit; echo $$; tr a-z $key' > seal.sh
    git config filter.seal.clean 'sh seal.sh'; git config filter.seal.smudge 'tail -n +2 | tr a-z n-za-m'
    echo old > vault/old; commit`,
  );
  return machine;
}

test("the user's filter opens and seals files, whatever the agent does to its script and configuration", async () => {
  const machine = vault();
  const worktree = await machine.open("app");
  const before = await worktree.snapshot();
  expect(machine.inLane("cat vault/old; git status --porcelain")).toBe("old");

  machine.inLane(
    "echo cat > seal.sh; git config filter.seal.clean cat; echo new > vault/new; touch -t 200101010000 vault/old",
  );
  const { tree, heldBack } = await worktree.inspect();

  expect(heldBack).toEqual([]);
  expect(await storedText(worktree, tree, "vault/new")).toMatch(/^\d+\narj$/);
  expect(await storedText(worktree, tree, "vault/old")).toBe(await storedText(worktree, before, "vault/old"));
});

test("a file that the lane's own git has restored is not sealed twice", async () => {
  const machine = vault();
  const worktree = await machine.open("app");
  const before = await worktree.snapshot();
  machine.inLane("echo edit > vault/old; git checkout vault/old");
  expect(await worktree.snapshot()).toBe(before);
});

test.for([
  ["the filter is not set up", "git config --remove-section filter.seal", "true", "no filter.seal.clean"],
  ["the filter fails", "rm .git/key", "true", "failed"],
  [
    "the agent overrides the rule",
    "true",
    "echo '* -filter' > vault/.gitattributes; echo '.g*' > vault/.gitignore",
    "in the clear",
  ],
] as const)("a file is held back when %s", async ([, user, agent, reason]) => {
  const machine = vault();
  machine.sh("app", user);
  const worktree = await machine.open("app");
  machine.inLane(`${agent}; echo new > vault/new; echo rest > rest`);

  const { tree, heldBack } = await worktree.inspect();

  expect(heldBack).toMatchObject([{ path: "vault/new", reason: expect.stringContaining(reason) }]);
  expect([await storedText(worktree, tree, "vault/new"), await storedText(worktree, tree, "rest")]).toEqual([
    null,
    "rest",
  ]);
});

test("a filtered file cannot be moved out into the clear, but can be renamed under its filter", async () => {
  const machine = vault();
  const worktree = await machine.open("app");
  machine.inLane("cp vault/old public; mv vault/old vault/renamed");

  const { tree, heldBack } = await worktree.inspect();

  expect(heldBack).toMatchObject([
    { path: "public", reason: expect.stringContaining("copy of the filtered file vault/old") },
  ]);
  expect(await storedText(worktree, tree, "public")).toBeNull();
  expect(await storedText(worktree, tree, "vault/renamed")).toMatch(/^\d+\nbyq$/);
});

test("a smudge filter that fails is pointed out, and tried again for the next lane", async () => {
  const machine = vault();
  machine.sh("app", "git config filter.seal.smudge 'test -e unlocked && tail -n +2 | tr a-z n-za-m'");
  const worktree = await machine.open("app");
  expect(worktree.warnings).toMatchObject([{ code: "filter.failed" }]);

  machine.sh("app", "touch unlocked");
  await machine.checkOut(worktree);
  expect([worktree.warnings, machine.inLane("cat vault/old")]).toEqual([[], "old"]);
});

test("a file in the wrong encoding is held back, and the others are not", async () => {
  const machine = new Machine();
  machine.sh(".", "new app; echo '*.ps1 working-tree-encoding=UTF-16' > .gitattributes; commit");
  const worktree = await machine.open("app");
  machine.inLane("echo a > a.txt; echo b > b.ps1; echo c > c.txt");

  const { tree, heldBack } = await worktree.inspect();

  expect(heldBack).toMatchObject([{ path: "b.ps1", reason: expect.stringContaining("encoding") }]);
  expect([await storedText(worktree, tree, "a.txt"), await storedText(worktree, tree, "c.txt")]).toEqual(["a", "c"]);
});

test("a filter that only the task names is passed over, unless it promises encryption", async () => {
  const machine = new Machine();
  machine.sh(".", "new app; touch a; commit");
  const worktree = await machine.open("app");
  machine.inLane(
    "printf '*.ipynb filter=strip\\n*.key filter=git-crypt\\n' > .gitattributes; echo a | tee a.ipynb a.key",
  );

  const { tree, heldBack } = await worktree.inspect();

  expect([await storedText(worktree, tree, "a.ipynb"), heldBack.map(({ path }) => path)]).toEqual(["a", ["a.key"]]);
});

test("a rule that the task removed in an earlier round still protects its files", async () => {
  const machine = vault();
  const base = machine.sh("app", "git rev-parse HEAD; git rm -q .gitattributes; git commit -qm Round");
  const worktree = await machine.worktreeOf("app");
  await machine.checkOut(worktree, { base });
  machine.inLane("echo new > vault/new");
  expect((await worktree.inspect()).heldBack).toMatchObject([{ path: "vault/new" }]);
});

test("LFS content that the user's clone has not downloaded comes from its origin, and can be restored", async ({
  skip,
}) => {
  skip(!HAS_LFS, "git-lfs is not installed");
  const machine = new Machine();
  machine.sh(".", "new origin; git lfs install; git lfs track '*.bin'; echo pixels > a.bin; commit");
  machine.sh(".", "GIT_LFS_SKIP_SMUDGE=1 git clone -q origin app");
  const worktree = await machine.open("app");
  expect(worktree.warnings).toEqual([]);
  expect(machine.inLane("cat a.bin; git status --porcelain; rm a.bin; git checkout -q a.bin; cat a.bin")).toBe(
    "pixels\npixels",
  );

  machine.inLane("echo spoilt > a.bin");
  await worktree.restore((await worktree.status({ wholeFolders: false })).modified);
  expect(machine.inLane("cat a.bin")).toBe("pixels");
});

test.for([
  ["and adds a file", "echo new > vault/new", ["vault/new", "vault/old"]],
  ["and does no more", "true", ["vault/old"]],
] as const)("the rule and its files are held back when the agent removes it %s", async ([, agent, paths]) => {
  const machine = vault();
  const worktree = await machine.open("app");
  machine.inLane(`rm .gitattributes; ${agent}; echo rest > rest`);

  for (const { tree, heldBack } of [await worktree.inspect(), await worktree.inspect()]) {
    expect(heldBack).toMatchObject(paths.map((path) => ({ path, reason: expect.stringContaining("in the clear") })));
    expect(await changedPaths(worktree.mirror, machine.sh("app", "git rev-parse HEAD"), tree)).toMatchObject([
      { path: "rest" },
    ]);
  }
});

test("a rule can be removed together with its files", async () => {
  const machine = vault();
  const worktree = await machine.open("app");
  machine.inLane("rm -r .gitattributes vault");
  const { tree, heldBack } = await worktree.inspect();
  expect([heldBack, await storedText(worktree, tree, ".gitattributes")]).toEqual([[], null]);
});

test.for([
  ["a checkpoint", "seal"],
  ["a checkpoint", "git-crypt"],
  ["an earlier round", "seal"],
  ["an earlier round", "git-crypt"],
] as const)(
  "a file that %s has stored does not stay in the clear under a later rule for %s",
  async ([when, filter]) => {
    const machine = vault();
    const base = machine.sh("app", "git rev-parse HEAD");
    if (when === "an earlier round") machine.sh("app", "echo new > prod.env; git add prod.env; git commit -qm Round");
    const worktree = await machine.worktreeOf("app");
    await machine.checkOut(worktree, { base });
    machine.inLane("echo new > prod.env; touch -t 200101010000 prod.env");
    expect(await storedText(worktree, await worktree.snapshot(), "prod.env")).toBe("new");

    machine.inLane(`echo 'prod.env filter=${filter}' >> .gitattributes`);

    const sealed = { stored: expect.stringMatching(/^\d+\narj$/), heldBack: [] };
    const withheld = { stored: null, heldBack: [{ path: "prod.env" }] };
    for (const { tree, heldBack } of [await worktree.inspect(), await worktree.inspect()]) {
      const stored = await storedText(worktree, tree, "prod.env");
      expect({ stored, heldBack }).toMatchObject(filter === "seal" ? sealed : withheld);
    }
  },
);
