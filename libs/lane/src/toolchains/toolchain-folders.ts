import { basename, dirname, join } from "node:path";
import { isWithin, namesIn, realPathOf, statsOf } from "../plain-files.ts";

// A confined lane finds the user's home empty, so it has to be shown each toolchain there, and as little else as can be.

const LIBRARY_FOLDERS = ["lib", "lib64", "libexec"];

/** The folders that the programs in `folder` need. Where that is an installation's `bin`, it is all of the folder above. */
function around(folder: string, home: string): string[] {
  if (!["bin", "shims"].includes(basename(folder))) return [folder];
  const prefix = dirname(folder);
  const has = (name: string): boolean => statsOf(join(prefix, name)) !== undefined;
  const isHomeItself = [home, join(home, ".local")].some((each) => isWithin(prefix, realPathOf(each)));
  // A project has a `bin` and a `lib` too, and people keep their scripts beside anything.
  const isInstallation = basename(folder) === "shims" || (LIBRARY_FOLDERS.some(has) && !has(".git"));
  return isInstallation && !isHomeItself ? [prefix] : [folder, ...LIBRARY_FOLDERS.map((name) => join(prefix, name))];
}

/** What a program needs of the place where it is really installed. */
export function installationOf(program: string, home: string): string[] {
  const real = realPathOf(program);
  const packages = /^.*?\/node_modules(?=\/)/.exec(real)?.[0];
  if (packages !== undefined) return [program, packages];
  return basename(dirname(real)) === "bin" ? [program, ...around(dirname(real), home)] : [program];
}

/** `searched` are the folders on PATH, and `named` those that the tools' other variables name. */
export function toolchainFolders(searched: readonly string[], named: readonly string[], home: string): string[] {
  const inHome = searched.filter((folder) => isWithin(realPathOf(home), realPathOf(folder)));
  // pipx, uv, npm and Claude Code's installer put a link on PATH, and the program somewhere else.
  const links = [...inHome, "/usr/local/bin"]
    .flatMap((folder) => namesIn(folder).map((name) => join(folder, name)))
    .filter((path) => statsOf(path)?.isSymbolicLink());
  const folders = [
    ...searched.flatMap((folder) => around(realPathOf(folder), home)),
    ...links.flatMap((link) => installationOf(link, home)),
    ...named,
  ];
  return [...new Set(folders)].filter((path) => !isWithin(realPathOf(path), realPathOf(home)));
}
