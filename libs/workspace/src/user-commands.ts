import type { GitEnvironment } from "./git.ts";
import type { GitAccess } from "./remote/access.ts";
import type { UserGit } from "./user-git.ts";

// Filters and merge drivers are commands from the user's configuration, which git starts while it works in a mirror.
// They need the user's environment, and Laneway's git needs its own.

/** A shell word for the folder in which the user's own git commands run. */
export const USER_FOLDER = '"$LANEWAY_USER_FOLDER"';

const SET_FOR_A_MIRROR = [
  "GIT_DIR",
  "GIT_WORK_TREE",
  "GIT_INDEX_FILE",
  "GIT_CONFIG_COUNT",
  "GIT_CONFIG_GLOBAL",
  "GIT_CONFIG_NOSYSTEM",
  "GIT_ATTR_NOSYSTEM",
];
const USER_MAY_HAVE_SET = ["GIT_CONFIG_GLOBAL", "GIT_CONFIG_NOSYSTEM"];

/** For a git command that may start a command which `inUsersEnvironment` has wrapped. */
export function userCommandVariables({ local, remote }: GitAccess, user: UserGit): GitEnvironment {
  const saved = USER_MAY_HAVE_SET.map((name) => [`LANEWAY_USER_${name}`, remote[name]] as const);
  return { ...remote, ...local, ...Object.fromEntries(saved), GIT_CONFIG_COUNT: "0", LANEWAY_USER_FOLDER: user.cwd };
}

/** Shell that runs `command` with the environment that the user's own git would give it. */
export function inUsersEnvironment({ remote }: GitAccess, command: string): string {
  const restored = USER_MAY_HAVE_SET.filter((name) => remote[name] !== undefined);
  return [
    `unset ${SET_FOR_A_MIRROR.join(" ")}`,
    ...restored.map((name) => `export ${name}="$LANEWAY_USER_${name}"`),
    command,
  ].join("\n");
}
