import { landlockOptions } from "../sandbox/landlock-rules.ts";
import { pathsNeededToStart } from "../sandbox/needed-paths.ts";
import type { Exit, LaunchedProcess, ProcessSpec, Stdio } from "./launch.ts";
import { launchDirectly } from "./launch-directly.ts";
import { failureInSandbox } from "./spawn-failure.ts";

/** The launcher restricts itself and then becomes the program, so that is watched and ended like an unconfined one. */
export function launchInLandlock(launcher: string, spec: ProcessSpec, stdio: Stdio): LaunchedProcess {
  const options = landlockOptions(spec.confinement, pathsNeededToStart(spec));
  return { ...launchDirectly({ ...spec, argv: [launcher, ...options, "--", ...spec.argv] }, stdio), explain };
}

function explain(exit: Exit, stderr: string): Exit {
  const hasLauncherFailed = exit.kind === "exited" && exit.code >= 125 && stderr.startsWith("laneway-landlock: ");
  return hasLauncherFailed ? failureInSandbox(stderr.trim()) : exit;
}
