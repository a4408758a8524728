import { spawn } from "node:child_process";
import { constants } from "node:os";
import { Duplex } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { ISOLATION_OPTIONS, mountOptions } from "../sandbox/mounts.ts";
import { pathsNeededToStart } from "../sandbox/needed-paths.ts";
import type { Bubblewrap } from "../sandbox/open-sandbox.ts";
import { DEATH_WAIT_MS } from "./descendants.ts";
import type { Exit, LaunchedProcess, ProcessSpec, Stdio } from "./launch.ts";
import { MARKER_NAME, newMarker } from "./marker.ts";
import { listPids, type ProcessEntry, readProcess, sendSignal } from "./process-table.ts";
import { failureInSandbox } from "./spawn-failure.ts";

const OPTIONS_FD = 3;
const STATUS_FD = 4;

// bwrap reports death by a signal as shells do, by 128 plus its number, so the two cannot be told apart.
const FATAL_SIGNALS = ["SIGHUP", "SIGINT", "SIGILL", "SIGABRT", "SIGBUS", "SIGKILL", "SIGSEGV", "SIGTERM"] as const;

/**
 * Three processes: bwrap, the init of the new pid namespace, and the program. The kernel ends everything
 * in the namespace before its init counts as dead.
 */
export function launchInBubblewrap(sandbox: Bubblewrap, spec: ProcessSpec, stdio: Stdio): LaunchedProcess {
  const bwrap = sandbox.program;
  const options = bubblewrapOptions(sandbox, spec);
  // The entrance becomes bwrap, so it adds no process.
  const [launcher, ...launcherArgs] = spec.network ? ([...spec.network.entrance, bwrap] as const) : [bwrap];
  // The program's variables travel through a pipe: a command line is public, and in bwrap's own
  // environment one such as LD_PRELOAD would act outside the sandbox.
  const child = spawn(launcher, [...launcherArgs, "--args", `${OPTIONS_FD}`, "--", ...spec.argv], {
    cwd: "/",
    env: { [MARKER_NAME]: newMarker() },
    detached: true,
    stdio: [...stdio, "pipe", "pipe"],
  });

  let status = "";
  let init: ProcessEntry | undefined;
  let statusEnded: Promise<unknown> | undefined;
  const [optionsPipe, statusPipe] = child.pid === undefined ? [] : child.stdio.slice(OPTIONS_FD);
  if (optionsPipe instanceof Duplex && statusPipe instanceof Duplex) {
    optionsPipe.on("error", () => {}).end(options.map((option) => `${option}\0`).join(""));
    statusEnded = new Promise((resolve) => statusPipe.on("error", resolve).on("close", resolve));
    statusPipe.on("data", (chunk: Buffer) => {
      status += chunk.toString();
      const pid = /"child-pid": *(\d+)\D/.exec(status)?.[1];
      if (pid) init ??= readProcess(Number(pid));
    });
  }

  const liveInit = (): number | undefined => {
    const now = init && readProcess(init.pid);
    return now?.alive && now.started === init?.started ? now.pid : undefined;
  };
  const killInit = (): boolean => {
    const pid = liveInit();
    return pid !== undefined && sendSignal(pid, "SIGKILL");
  };
  const kill = (): void => {
    // Until it is reported, the init is still in bwrap's group.
    if (!killInit() && child.pid !== undefined) sendSignal(-child.pid, "SIGKILL");
  };

  return {
    child,
    kill,
    terminate() {
      const pid = liveInit();
      if (pid === undefined || !terminateChildrenOf(pid)) kill();
    },
    hasDescendants() {
      const pid = liveInit();
      // The init adopts every orphan, so a descendant is either its child or the program's.
      const alive = listPids()
        .flatMap((each) => readProcess(each) ?? [])
        .filter((entry) => entry.alive);
      const [program, ...orphans] = alive.filter(({ parent }) => parent === pid);
      return orphans.length > 0 || alive.some(({ parent }) => parent === program?.pid);
    },
    async sweep() {
      await statusEnded;
      const deadline = performance.now() + DEATH_WAIT_MS;
      while (killInit() && performance.now() < deadline) await sleep(1);
    },
    explain: (exit, stderr) => explain(exit, status, stderr.trim()),
  };
}

function bubblewrapOptions(sandbox: Bubblewrap, spec: ProcessSpec): string[] {
  return [
    ...ISOLATION_OPTIONS,
    ...mountOptions(spec.confinement, pathsNeededToStart(spec), sandbox),
    ...Object.entries(spec.env).flatMap(([name, value]) => ["--setenv", name, value]),
    "--chdir",
    spec.cwd,
    "--json-status-fd",
    `${STATUS_FD}`,
  ];
}

/** bwrap passes no signal on. False if the program has not started yet. */
function terminateChildrenOf(init: number): boolean {
  const children = listPids()
    .flatMap((pid) => readProcess(pid) ?? [])
    .filter(({ parent, alive }) => alive && parent === init);
  // The program starts in the init's group, but may have made its own. The init ignores SIGTERM.
  for (const group of new Set(children.map((entry) => entry.group))) {
    if (group > 1) sendSignal(-group, "SIGTERM");
  }
  return children.length > 0;
}

function explain(exit: Exit, status: string, complaint: string): Exit {
  if (exit.kind !== "exited") return exit;
  const signal = FATAL_SIGNALS.find((name) => 128 + constants.signals[name] === exit.code);
  if (signal) return { kind: "killed", signal };
  // bwrap writes an exit code only for a program that it managed to start.
  if (status.includes('"exit-code"')) return exit;
  return failureInSandbox(complaint);
}
