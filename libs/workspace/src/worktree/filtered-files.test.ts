import { expect, test } from "vitest";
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
  ["the agent removes the rule", "true", "rm .gitattributes", "in the clear"],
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
