import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { git, Stack, TARGET } from "../kit/index.ts";

const PROJECT = fileURLToPath(new URL("../..", import.meta.url));
const WANTED = Number(process.env.REPLAY_COMMITS ?? 30);

test("replaying this repository's last commits as a plan ends in the real tree", { timeout: 1_800_000 }, async () => {
  const history = git(PROJECT, "rev-list", "--first-parent", `--max-count=${WANTED + 1}`, "HEAD")
    .split("\n")
    .toReversed();
  expect(history.length, "commits in this clone").toBeGreaterThan(1);
  const stack = await Stack.start();
  stack.repo.git("fetch", "--quiet", "--update-shallow", PROJECT, "HEAD:refs/heads/real");
  stack.repo.git("branch", "start", history[0]!);

  // A commit depends on the last one that touched each of its files, and on nothing else.
  const lastToTouch = new Map<string, string>();
  const tasks = history.slice(1).flatMap((id) => {
    const diff = (...flags: string[]) => stack.repo.git("diff", "--no-renames", ...flags, `${id}^`, id);
    const scope = diff("--name-only", "-z").split("\0").filter(Boolean);
    if (scope.length === 0) return [];
    diff("--binary", `--output=${join(stack.dir, `${id}.patch`)}`);
    const depends_on = [...new Set(scope.flatMap((path) => lastToTouch.get(path) ?? []))];
    for (const path of scope) lastToTouch.set(path, id);
    return [{ id, title: stack.repo.git("log", "-1", "--format=%s", id), scope, depends_on }];
  });
  stack.agent.on("build", `git apply "${stack.dir}/$LANEWAY_TASK.patch"`);

  const id = await stack.submit({ base: "start", tasks });
  for await (const { type } of stack.client.events(id, 0)) if (type === "run.needs_human") break;

  const run = await stack.rest(id);
  expect(run.tasks.filter(({ outcome, round }) => outcome !== "landed" || round > 1)).toEqual([]);
  expect(stack.repo.git("rev-parse", `${TARGET}^{tree}`)).toBe(stack.repo.git("rev-parse", `${history.at(-1)}^{tree}`));
  console.info(`Replayed ${tasks.length} commits that touch ${lastToTouch.size} files, up to ${history.at(-1)}.`);
});
