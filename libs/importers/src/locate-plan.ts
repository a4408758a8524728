import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { Refusal } from "@laneway/domain";
import { backlogMdFolder } from "./formats/backlog-md.ts";
import { named } from "./wording.ts";

/** Where Kiro, OpenSpec and spec-kit keep a folder for each list, as seen from the root or from their own folder. */
const SPEC_HOMES = [".", "specs", "changes", ".kiro/specs", "openspec/changes"];

function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

function listsBelow(folder: string): string[] {
  const homes = SPEC_HOMES.map((home) => join(folder, home)).filter(isFolder);
  const specs = homes.flatMap((home) => readdirSync(home).map((name) => join(home, name)));
  return specs.filter((spec) => existsSync(join(spec, "tasks.md")));
}

/** What to read when the user names `path`. A spec's folder stands for its `tasks.md`, and a backlog for its tasks. */
export function locatePlan(path: string): { path: string; isFolder: boolean } {
  if (!isFolder(path)) return { path, isFolder: false };
  const list = join(path, "tasks.md");
  if (existsSync(list)) return { path: list, isFolder: false };
  const tasks = backlogMdFolder(path);
  if (tasks !== undefined) return { path: tasks, isFolder: true };

  const lists = listsBelow(path);
  throw new Refusal("invalid", {
    code: "plan.unreadable",
    message: `Cannot read ${path}: it is a folder, with no tasks.md and no tasks of Backlog.md.`,
    action:
      lists.length > 0 ? `Name one of: ${named(lists)}.` : "Name a plan file. `laneway init` writes one to start from.",
  });
}
