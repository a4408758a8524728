import { readdirSync } from "node:fs";
import { join } from "node:path";
import { accessOf, type Access, type Confinement } from "./access.ts";

/** Landlock cannot give a program a folder of its own in place of these, and too many tools fail without them. */
const SHARED_FOLDERS = new Set(["/tmp", "/dev/shm"]);

const OPTIONS: Record<Access, "--read" | "--write" | null> = {
  readable: "--read",
  // Landlock itself keeps a program from the memory and the variables of processes outside.
  processes: "--read",
  writable: "--write",
  devices: "--write",
  private: null,
  hidden: null,
};

/**
 * laneway-landlock's options for a confinement. Landlock can only allow, and a rule holds for all that is below it. So a
 * folder with something hidden in it is allowed entry by entry.
 */
export function landlockOptions(confinement: Confinement, needed: readonly string[]): string[] {
  const { mounts } = accessOf(confinement, needed);
  const optionAt = (path: string, access: Access): string | null =>
    access === "private" && SHARED_FOLDERS.has(path) ? "--write" : OPTIONS[access];
  const rules = [...mounts].map(([path, { access }]) => ({ path, option: optionAt(path, access) }));
  const hidden = rules.filter(({ option }) => option === null).map(({ path }) => path);

  const allow = (path: string, option: string): string[] => {
    const inside = path === "/" ? path : `${path}/`;
    if (!hidden.some((each) => each.startsWith(inside))) return [option, path];
    const entries = entriesIn(path).filter((entry) => !hidden.includes(entry));
    return entries.flatMap((entry) => allow(entry, option));
  };
  return rules.flatMap(({ path, option }) => (option === null ? [] : allow(path, option)));
}

/** Without links, which are judged by where they lead. A folder that the worker cannot list is closed to the program too. */
function entriesIn(folder: string): string[] {
  try {
    const entries = readdirSync(folder, { withFileTypes: true }).filter((entry) => !entry.isSymbolicLink());
    return entries.map(({ name }) => join(folder, name));
  } catch {
    return [];
  }
}
