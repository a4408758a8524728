import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { Dice, git, type Cluster } from "../../test/kit/index.ts";
import { timeMs, type Figure } from "../figures.ts";
import { startCluster, tasksNamed, untilDone } from "../runs.ts";

const FILES = 5000;
const TASKS = 200;
const SCRIPT_TASKS = 20;

function sourceFiles() {
  const dice = new Dice("files");
  const text = () => `export const seed = ${dice.below(1e9)};\n`.repeat(100);
  return Object.fromEntries(Array.from({ length: FILES }, (_, index) => [`src/${index % 250}/${index}.ts`, text()]));
}

/** The obvious way to isolate tasks, with no check and no review. */
function runScript({ dir, repo: { clone } }: Cluster) {
  for (let index = 0; index < SCRIPT_TASKS; index += 1) {
    const branch = `script-${index}`;
    const tree = join(dir, branch);
    git(clone, "worktree", "add", "--quiet", "-b", branch, tree);
    writeFileSync(join(tree, `${branch}.txt`), branch);
    git(tree, "add", "--all");
    git(tree, "commit", "--quiet", "--message", branch);
    git(clone, "merge", "--quiet", branch);
    git(clone, "push", "--quiet", "origin", "HEAD:refs/heads/script");
    git(clone, "worktree", "remove", tree);
  }
}

export async function overhead(): Promise<Figure[]> {
  const cluster = await startCluster({ files: sourceFiles() });
  const script = (await timeMs(() => runScript(cluster))) / SCRIPT_TASKS;

  const run = await cluster.submit({ parallel: 8, tasks: tasksNamed("t", TASKS, () => ({ risk: "routine" })) });
  await untilDone(cluster, run);
  expect(cluster.repo.landed()).toHaveLength(TASKS);
  const { created_at, ended_at } = await cluster.client.run(run);
  const laneway = (Date.parse(ended_at!) - Date.parse(created_at)) / TASKS;
  return [
    { name: "Over the script's", value: laneway / script, unit: "×" },
    { name: "Laneway", value: laneway, unit: "ms" },
    { name: "The script", value: script, unit: "ms" },
  ];
}
