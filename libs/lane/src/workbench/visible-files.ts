import { userInfo } from "node:os";
import { isAbsolute, join, resolve } from "node:path";
import { userCredentialPaths, type Confinement } from "@laneway/process";
import { homeOf, type Environment } from "@laneway/runtime";
import type { LaneContext } from "../lane.ts";
import { confinementOf } from "../network/confinement.ts";
import { isWithin, realPathOf, textOf } from "../plain-files.ts";
import type { RunTools } from "../toolchains/run-tools.ts";
import type { Variables } from "../toolchains/shell-variables.ts";
import { installationOf } from "../toolchains/toolchain-folders.ts";

/** Where people keep their own files, besides their home. Under WSL, /mnt holds the Windows drives. */
const PERSONAL_FOLDERS = ["/home", "/root", "/mnt", "/media", "/srv", "/var/tmp"];
const MOVED_HOME_VARIABLES = ["XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", "XDG_STATE_HOME"];

/** What no program of a lane may see: Laneway's own data, and the user's log-ins. `given` is the program's environment. */
export function hiddenFromLanes({ worker, mirror }: LaneContext, tools: RunTools, given: Variables): string[] {
  const { settings } = worker;
  // Whoever hands a program the variable that names a log-in means it to have that log-in.
  const withheld = Object.entries(settings.env).filter(([name, value]) => given[name] !== value);
  return [
    settings.home,
    settings.slotsDir,
    settings.setupsDir,
    worker.mirrors.dir,
    ...otherStacks(settings.env),
    ...mirror.access.credentialFiles,
    ...userCredentialPaths(settings.env.HOME ?? "/", Object.fromEntries(withheld)),
    ...tools.settings.filesWithLogIns,
  ];
}

/** Another local stack's token would let a lane submit runs there, and its lanes hold other projects' files. */
function otherStacks({ HOME, XDG_DATA_HOME }: Environment): string[] {
  const usual = [homeOf({ HOME }), homeOf({ HOME, XDG_DATA_HOME }), join(HOME ?? "/", ".cache/laneway")];
  // A stack that runs has a socket in the folder that holds its token, wherever its home is.
  const sockets = (textOf("/proc/net/unix") ?? "").matchAll(/ \d+ (\/.*\/stack)\/socket$/gm);
  return [...usual, ...new Set([...sockets].map(([, folder = ""]) => folder))];
}

/** The folders that a program finds empty, and what it is shown in them all the same. `program` is its own path. */
export function shownToLanes(
  lane: LaneContext,
  tools: RunTools,
  program: string | undefined,
): Pick<Confinement, "emptied" | "needed"> {
  const confine = confinementOf(lane);
  if (confine === undefined) return { needed: tools.folders };
  const { env } = lane.worker.settings;
  const home = env.HOME ?? "/";
  const listed = (confine.paths ?? []).map((path) => resolve(path.replace(/^~/, () => home)));
  const personal = [
    ...[home, accountsHome(), ...MOVED_HOME_VARIABLES.map((name) => env[name] ?? "")].filter((path) =>
      isAbsolute(path),
    ),
    ...PERSONAL_FOLDERS,
    ...tools.usersCheckouts,
  ];
  const isListed = (folder: string): boolean =>
    listed.some((path) => path === "/" || isWithin(realPathOf(path), realPathOf(folder)));
  // A service's account may have / or /bin for its home.
  const isSystems = (folder: string): boolean => /^\/((usr\/)?s?bin|usr|dev.*)?$/.test(realPathOf(folder));
  return {
    emptied: personal.filter((folder) => !isListed(folder) && !isSystems(folder)),
    needed: [...tools.toolchainFolders, ...(program ? installationOf(program, home) : []), ...listed],
  };
}

function accountsHome(): string {
  try {
    return userInfo().homedir;
  } catch {
    // A container may run under an id that has no account.
    return "";
  }
}
