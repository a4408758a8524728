import { expect, test } from "vitest";
import { cloneRefs } from "./clone-refs.ts";
import { fetchBase } from "./remote/remote.ts";
import { Machine } from "./testing/machine.ts";

/** `app` is a clone that has no branch `develop` of its own. `both` is a branch and a tag, at different commits. */
function cloned() {
  const machine = new Machine();
  machine.sh(
    ".",
    `(new origin; touch a; commit; git tag light; git tag both
      git switch -qc develop; touch b; commit; git tag -am First v1; touch c; commit; git switch -q main)
    git clone -q origin app; git -C app branch both v1`,
  );
  return machine;
}

test.for([
  ["light", "main"],
  ["v1", "v1^{commit}"],
  ["origin/develop", "origin/develop"],
  ["both", "refs/heads/both"],
] as const)("with %s as base, lanes trust the commit that the run starts from", async ([base, revision]) => {
  const machine = cloned();
  const { mirror } = await machine.worktreeOf("app");
  const commit = machine.sh("app", `git rev-parse '${revision}'`);

  expect((await cloneRefs(mirror, { run: "run", base })).baseHead).toBe(commit);
  expect((await mirror.git(["cat-file", "-t", commit])).text).toBe("commit");
  expect(await fetchBase(mirror, base)).toBe(commit);
});

test("a lane has the remote branch that is its base", async () => {
  const machine = cloned();
  const target = { branch: "laneway/work", head: machine.sh("app", "git rev-parse main") };
  const place = { kind: "lane", baseBranch: "origin/develop", target } as const;

  await machine.checkOut(await machine.worktreeOf("app"), { place });

  expect(machine.inLane("git diff --name-only HEAD origin/develop")).toBe("b\nc");
});
