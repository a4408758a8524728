import { existsSync } from "node:fs";
import { join } from "node:path";
import type { GitAccess } from "./remote/access.ts";
import type { Setting } from "./remote/users-checkout.ts";
import { inUsersEnvironment, USER_FOLDER } from "./user-commands.ts";
import type { UserGit } from "./user-git.ts";

/** A word of a command that looks like a relative path, such as `tools/merge.py`. */
const RELATIVE_PATH = /(?<=^|\s)[\w.-]+[./][\w./-]*\w(?=\s|$)/g;

/**
 * The user's merge drivers. They run in a folder that holds no lane's code. They do not run in the user's checkout,
 * because some write to the folder that they are started in.
 */
export function mergeDriverSettings(access: GitAccess, user: UserGit): Setting[] {
  const drivers = [...user.config].filter(([key]) => /^merge\..+\.driver$/.test(key));
  return drivers.map(([key, command]) => [
    key,
    inUsersEnvironment(access, withMarkersOnFailure(withUserScripts(user, command))),
  ]);
}

/** A script that the command names by a relative path is the one in the user's checkout. */
function withUserScripts({ local, cwd }: UserGit, command: string): string {
  if (local === null) return command;
  return command.replaceAll(RELATIVE_PATH, (word) => (existsSync(join(cwd, word)) ? `${USER_FOLDER}/${word}` : word));
}

/** A driver that fails and writes nothing would leave one side alone in the file, and the builder would not see the other. */
function withMarkersOnFailure(command: string): string {
  return [
    "cp %A %A.before",
    // Standard output is where git prints the result of the merge.
    `( ${command}\n) >&2 && exit 0`,
    "cmp -s %A %A.before && git merge-file --marker-size=%L -L ours -L base -L theirs %A %O %B",
    "exit 1",
  ].join("\n");
}
