import { execFileSync } from "node:child_process";
import { dirname } from "node:path";
import type { PlanRepository } from "@laneway/importers";
import { REMOTE } from "./repository.ts";

/** Undefined when `folder` is in no checkout. An import then goes by the text alone. */
function gitIn(folder: string, ...args: string[]): string | undefined {
  const { GIT_DIR: _dir, GIT_WORK_TREE: _tree, GIT_INDEX_FILE: _index, ...env } = process.env;
  try {
    return execFileSync("git", ["-C", folder, ...args], { env, encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 28 });
  } catch {
    return undefined;
  }
}

/** The checkout that an imported plan is for: the one that `--repo` names, or else the one that holds the file. */
export function checkoutOfPlan(file: string, repo: string | undefined): PlanRepository | undefined {
  if (repo !== undefined && REMOTE.test(repo)) return undefined;
  const top = gitIn(repo ?? dirname(file), "rev-parse", "--show-toplevel")?.replace(/\n$/, "");
  if (!top) return undefined;
  const [topOfFile, prefix] = gitIn(dirname(file), "rev-parse", "--show-toplevel", "--show-prefix")?.split("\n") ?? [];
  return {
    files: gitIn(top, "ls-files", "-z")?.split("\0") ?? [],
    folderOfPlan: topOfFile === top ? prefix : undefined,
  };
}
