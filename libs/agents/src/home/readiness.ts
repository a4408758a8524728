import { isAbsolute } from "node:path";
import { findProgram } from "@laneway/process";
import { logInWith } from "../login/find-log-in.ts";
import type { Caveat, LogIn } from "../login/log-in.ts";
import { readAgentSettings, type SettingsSource } from "./agent-settings.ts";
import { installedVersion, isOlder } from "./installed-version.ts";
import type { Needs, WorkerVariables } from "./needs.ts";

/** Null when it is not there. Undefined for a path inside the repository, which only a lane can look for. */
export function locateProgram({ program }: Needs, env: WorkerVariables): string | null | undefined {
  if (program.includes("/") && !isAbsolute(program)) return undefined;
  return findProgram(program, env.PATH) ?? null;
}

/** Null unless the agent's program is known to be too old. */
export function findOutdated(needs: Needs, env: WorkerVariables): Caveat | null {
  const path = locateProgram(needs, env);
  return path && needs.release ? outdated(needs, installedVersion(path, needs.release)) : null;
}

/** The same for a version that the program has stated. */
export function outdated({ program, release }: Needs, version: string | undefined): Caveat | null {
  if (release === undefined || version === undefined || !isOlder(version, release.leastVersion)) return null;
  return {
    message: `${program} is at version ${version}, and Laneway needs ${release.leastVersion} or later.`,
    action: release.howToUpdate,
  };
}

export function findLogIn(needs: Needs, source: SettingsSource): LogIn {
  return logInWith(needs, readAgentSettings(needs, source));
}
