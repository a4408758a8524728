import { spawn } from "node:child_process";
import { Descendants } from "./descendants.ts";
import type { LaunchedProcess, ProcessSpec, Stdio } from "./launch.ts";
import { MARKER_NAME, newMarker } from "./marker.ts";

export function launchDirectly(
  { argv: [program = "", ...args], cwd, env }: ProcessSpec,
  stdio: Stdio,
): LaunchedProcess {
  const marker = newMarker();
  const child = spawn(program, args, {
    cwd,
    env: { ...env, [MARKER_NAME]: marker },
    detached: true,
    stdio: [...stdio],
  });
  const descendants = child.pid === undefined ? undefined : new Descendants(child.pid, marker);
  return {
    child,
    terminate: () => descendants?.signalGroup("SIGTERM"),
    kill: () => descendants?.signalGroup("SIGKILL"),
    hasDescendants: () => descendants?.anyAlive() ?? false,
    sweep: async () => descendants?.killAll(),
    explain: (exit) => exit,
  };
}
