import { expect, test } from "vitest";
import { merge, mergeBranches } from "./merge.ts";
import { Machine } from "./testing/machine.ts";

/** Two branches that each add a line at the end of `docs/log`. */
async function mergeLogs(prepare: string) {
  const machine = new Machine();
  machine.sh(".", `new app; mkdir docs; echo first > docs/log; ${prepare}; commit`);
  machine.sh("app", "for side in ours theirs; do git switch -qc $side main; echo $side >> docs/log; commit; done");
  const [base = "", ours = "", theirs = ""] = machine.sh("app", "git rev-parse main ours theirs").split("\n");
  const mirror = await machine.mirrors.open(`${machine.dir}/app`);
  for (const commit of [ours, theirs]) await mirror.obtain(commit, [commit]);
  const { clean, tree } = await merge(mirror, { base, ours, theirs });
  return { clean, log: (await mirror.git(["cat-file", "blob", `${tree}:docs/log`])).text };
}

test.for([
  "echo 'log merge=union' > docs/.gitattributes",
  "echo 'log merge=union' > .git/info/attributes",
  "mkdir -p ~/.config/git; echo 'log merge=union' > ~/.config/git/attributes",
])("keeps both sides' lines after: %s", async (prepare) => {
  expect(await mergeLogs(prepare)).toEqual({ clean: true, log: "first\nours\ntheirs" });
});

test("runs the user's driver, with the script that their checkout has", async () => {
  const script = `echo 'echo merging; sort -ru "$1" "$2" -o "$1"' > sorted.sh`;
  const driver = "git config merge.sorted.driver 'sh sorted.sh %A %B'";
  const merged = await mergeLogs(`${script}; ${driver}; echo 'log merge=sorted' > .gitattributes`);
  expect(merged).toEqual({ clean: true, log: "theirs\nours\nfirst" });
});

test("a driver that cannot run leaves a conflict that shows both sides", async () => {
  const merged = await mergeLogs("git config merge.x.driver no-such-tool; echo 'log merge=x' > .gitattributes");
  expect(merged).toEqual({ clean: false, log: expect.stringMatching(/<{7}.*ours.*={7}.*theirs.*>{7}/s) });
});

test("a shallow clone that lacks the merge base is told how to get it, and that works", async () => {
  const machine = new Machine();
  machine.sh(
    ".",
    "new app; touch a; commit; git switch -qc side; touch b; commit; git switch -q main; touch c; commit",
  );
  machine.sh(".", 'git clone -q --depth=1 --no-single-branch "file://$PWD/app" shallow');
  const [main = "", side = ""] = machine.sh("shallow", "git rev-parse main origin/side").split("\n");
  const mirror = await machine.mirrors.open(`${machine.dir}/shallow`);
  await mirror.obtain(main, ["refs/heads/main"]);
  await mirror.obtain(side, ["refs/remotes/origin/side"]);

  await expect(mergeBranches(mirror, main, side)).rejects.toThrow("git fetch --unshallow");
  machine.sh("shallow", "git fetch -q --unshallow");
  expect((await mergeBranches(mirror, main, side)).clean).toBe(true);
});
