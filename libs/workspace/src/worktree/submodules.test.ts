import { expect, test } from "vitest";
import { Machine, storedText } from "../testing/machine.ts";
import { resolveUrl } from "./submodule-sources.ts";

/** `app` holds `lib`, which holds `core`, each by a relative address. `lib` has moved on by one commit since. */
function nested() {
  const machine = new Machine();
  machine.sh(
    ".",
    `(new core; echo core > core.txt; commit)
    (new lib; echo one > lib.txt; echo '*.o' > .gitignore; git submodule add -q ../core core; commit; git tag v1)
    (new app; git submodule add -q ../lib vendor/lib; commit; git submodule update -q --init --recursive)
    cd lib; echo two > lib.txt; commit`,
  );
  return machine;
}

test.for([
  ["from the user's clone alone", "mv app copy; rm -rf lib core"],
  [
    "from shallow copies",
    'git -C lib commit -q --allow-empty -m More; git clone -q "file://$PWD/app" copy; git -C copy submodule update -q --init --recursive --depth=1; git -C copy/vendor/lib tag -f v1; rm -rf lib core',
  ],
  ["from their addresses", "git clone -q --bare app copy; rm -rf app"],
] as const)("nested submodules are filled %s", async ([, prepare]) => {
  const machine = nested();
  machine.sh(".", prepare);
  const worktree = await machine.open("copy");

  expect(worktree.warnings).toEqual([]);
  expect(machine.inLane("cat vendor/lib/lib.txt vendor/lib/core/core.txt; git status --porcelain")).toBe("one\ncore");
  expect(machine.inLane("git submodule update --init --recursive; git submodule status")).toMatch(
    /^ \w+ vendor\/lib \(v1\)$/,
  );
});

test("edits inside are held back by path, and the next lane finds none of them in a submodule that stayed warm", async () => {
  const machine = nested();
  const worktree = await machine.open("app");
  const before = await worktree.snapshot();
  const inode = machine.inLane("ls -i vendor/lib/lib.txt");
  machine.inLane("cd vendor/lib; touch added built.o; echo more >> core/core.txt");

  const { tree, heldBack } = await worktree.inspect();
  expect([tree, heldBack.map(({ path }) => path)]).toEqual([before, ["vendor/lib/added", "vendor/lib/core/core.txt"]]);

  await machine.checkOut(worktree);
  expect(machine.inLane("ls -i vendor/lib/lib.txt")).toBe(inode);
  expect(machine.inLane("ls vendor/lib; cat vendor/lib/core/core.txt")).toBe("core\nlib.txt\ncore");
});

test("a move to a commit that the submodule's repository has is delivered, and one to the agent's own commit is not", async () => {
  const machine = nested();
  const worktree = await machine.open("app");
  const before = await worktree.snapshot();

  machine.inLane("cd vendor/lib; git fetch -q; git checkout -q origin/main");
  const moved = await worktree.inspect();
  expect(moved.heldBack).toEqual([]);
  expect((await worktree.mirror.git(["rev-parse", `${moved.tree}:vendor/lib`])).text).toBe(
    machine.sh("lib", "git rev-parse main"),
  );

  machine.inLane("cd vendor/lib; echo mine > lib.txt; commit");
  expect(await worktree.inspect()).toMatchObject({ tree: before, heldBack: [{ path: "vendor/lib" }] });
});

test("a submodule that has become a plain folder leaves nothing behind", async () => {
  const machine = nested();
  const worktree = await machine.open("app");
  machine.sh("app", "git rm -qf vendor/lib; mkdir -p vendor/lib; echo plain > vendor/lib/lib.txt; commit");
  await machine.checkOut(worktree);
  expect(machine.inLane("ls -A vendor/lib; cat vendor/lib/lib.txt")).toBe("lib.txt\nplain");
});

test("one that cannot be fetched stays empty with a warning, and an address that a task has written is not tried", async () => {
  const machine = nested();
  machine.sh(".", "git clone -q app copy; mv lib moved; rm -rf app");
  const base = machine.sh("copy", "git rev-parse main");
  const commit = machine.sh(
    "copy",
    "git switch -qc work; git config -f .gitmodules submodule.vendor/lib.url ../moved; commit; git rev-parse HEAD",
  );
  const worktree = await machine.worktreeOf("copy");
  await worktree.mirror.obtain(commit, [commit]);

  await machine.checkOut(worktree, { commit, base });

  expect(worktree.warnings).toMatchObject([
    { code: "submodule.missing", message: expect.stringContaining("vendor/lib") },
  ]);
  machine.inLane("echo mine > vendor/lib/lib.txt");
  const { tree, heldBack } = await worktree.inspect();
  expect([heldBack.map(({ path }) => path), await storedText(worktree, tree, "vendor/lib/lib.txt")]).toEqual([
    ["vendor/lib"],
    null,
  ]);
});

test.for([
  ["https://example.com/acme/app.git", "../lib.git", "https://example.com/acme/lib.git"],
  ["git@example.com:acme/app.git", "../../other/lib", "git@example.com:other/lib"],
  ["ssh://git@example.com:2222/acme/app", "./lib", "ssh://git@example.com:2222/acme/app/lib"],
  ["/srv/app/", "../lib/", "/srv/lib"],
] as const)("from %s, %s is %s", ([parent, relative, expected]) => {
  expect(resolveUrl(parent, relative)).toBe(expected);
});
