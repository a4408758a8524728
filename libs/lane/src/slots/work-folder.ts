import { lstat, mkdir } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import { Refusal, sha256 } from "@laneway/domain";
import { homeOf, type Environment } from "@laneway/runtime";

/**
 * The folder that holds a worker's slots and set-ups. That is its home, unless the home's path has a space in it, as
 * the default has on macOS. node-gyp, make and the first line of a script all fail under such a path.
 */
export function workFolderOf(env: Environment): string {
  const home = homeOf(env);
  const name = sha256(home).slice(0, 8);
  const inUsersCache = join(env.HOME || homedir(), ".cache", "laneway", name);
  return [home, inUsersCache].find((path) => !/\s/.test(path)) ?? `/var/tmp/laneway-${name}`;
}

/** Outside the home, another user could have made the folder first, and would then control what lanes run. */
export async function makeWorkFolder(folder: string, home: string): Promise<void> {
  if (folder === home) return;
  await mkdir(folder, { recursive: true, mode: 0o700 });
  if ((await lstat(folder)).uid === process.getuid?.()) return;
  throw new Refusal("unavailable", {
    code: "setting.invalid",
    message: `LANEWAY_HOME has a space in its path, so lanes would work in ${folder}, but that belongs to another user.`,
    action: "Remove that folder, or set LANEWAY_HOME to a path without spaces.",
  });
}
