import { accessSync, constants, statSync } from "node:fs";
import { delimiter, isAbsolute, resolve } from "node:path";

type Command = { argv: readonly string[]; cwd: string; env: Readonly<Record<string, string>> };

/** What a command needs even from under /tmp: its folder, its PATH, its program and the files that it names. */
export function pathsNeededToStart({ argv, cwd, env }: Command): string[] {
  const named = argv.flatMap((argument) => [argument, ...(/^--?[\w-]+=(.+)$/.exec(argument)?.slice(1) ?? [])]);
  return [
    cwd,
    ...searchFolders(env.PATH),
    ...[findProgram(argv[0] ?? "", env.PATH) ?? []].flat(),
    ...named.map((name) => resolve(cwd, name)).filter((path) => isFile(path, constants.F_OK)),
  ];
}

export function findProgram(name: string, searchPath: string | undefined): string | undefined {
  return searchFolders(searchPath)
    .map((folder) => resolve(folder, name))
    .find((path) => isFile(path, constants.X_OK));
}

function searchFolders(searchPath = ""): string[] {
  return searchPath.split(delimiter).filter((folder) => isAbsolute(folder));
}

function isFile(path: string, access: number): boolean {
  try {
    if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return false;
    accessSync(path, access);
    return true;
  } catch {
    return false;
  }
}
