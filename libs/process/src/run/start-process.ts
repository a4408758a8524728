import { once } from "node:events";
import { closeSync } from "node:fs";
import type { Readable, Writable } from "node:stream";
import { InputRelay } from "./input-relay.ts";
import type { Exit, LaunchedProcess, ProcessSpec } from "./launch.ts";
import { launchDirectly } from "./launch-directly.ts";
import { launchInBubblewrap } from "./launch-in-bubblewrap.ts";
import { launchInLandlock } from "./launch-in-landlock.ts";
import { OutputRelay } from "./output-relay.ts";
import { openPipes, type Pipes } from "./pipes.ts";
import { HAS_PROC } from "./process-table.ts";
import { spawnFailure, specFailure } from "./spawn-failure.ts";
import { startWatchdog, watchSession } from "./watchdog.ts";

const DEFAULT_GRACE_MS = 3000;

export type RunningProcess = {
  /** What is written after the program has stopped reading is dropped. */
  stdin: Writable;
  /** Read or resume both outputs: a program blocks on a full pipe. */
  stdout: Readable;
  stderr: Readable;
  /** SIGTERM, then SIGKILL after the grace. Does nothing once the program has exited. */
  stop(): void;
  /** Whether anything that it has started is still running. On a system that cannot tell, the answer is yes. */
  hasDescendants(): boolean;
  /** Never rejects. Resolves once no descendant is alive and the output has been read to its end. */
  exited: Promise<Exit>;
};

type Relays = { stdin: InputRelay; stdout: OutputRelay; stderr: OutputRelay };

/** Starts a program that cannot outlive its signal or this Node process, and leaves nothing running. */
export function startProcess(spec: ProcessSpec): RunningProcess {
  const relays = { stdin: new InputRelay(), stdout: new OutputRelay(), stderr: new OutputRelay() };
  const stopping = new AbortController();
  const stop = (): void => stopping.abort();
  if (spec.signal.aborted) stop();
  spec.signal.addEventListener("abort", stop);

  let launched: LaunchedProcess | undefined;
  const hasDescendants = (): boolean => !HAS_PROC || (launched?.hasDescendants() ?? true);
  const exited = run({ ...spec, signal: stopping.signal }, relays, (launch) => (launched = launch)).finally(() => {
    spec.signal.removeEventListener("abort", stop);
  });
  return {
    stdin: relays.stdin.input,
    stdout: relays.stdout.output,
    stderr: relays.stderr.output,
    stop,
    hasDescendants,
    exited,
  };
}

type OnLaunch = (launch: LaunchedProcess) => void;

async function run(spec: ProcessSpec, relays: Relays, onLaunch: OnLaunch): Promise<Exit> {
  const pipes = await openPipes();
  const ending = await launchAndSupervise(spec, pipes, relays, onLaunch).catch((error: unknown) =>
    spawnFailure(error, spec),
  );
  relays.stdin.connect();
  await Promise.all([relays.stdout.finish(), relays.stderr.finish()]);
  for (const stream of [pipes?.stdin, pipes?.stdout, pipes?.stderr]) stream?.destroy();
  return "kind" in ending ? ending : ending.launch.explain(ending.exit, relays.stderr.opening);
}

/** An exit that is final, or the child's own, which its launch explains once the output has ended. */
type Ending = Exit | { launch: LaunchedProcess; exit: Exit };

async function launchAndSupervise(
  spec: ProcessSpec,
  pipes: Pipes | undefined,
  relays: Relays,
  onLaunch: OnLaunch,
): Promise<Ending> {
  const launch = launchProgram(spec, pipes?.childEnds);
  if ("kind" in launch) return launch;
  const { child } = launch;
  if (child.pid === undefined) return spawnFailure((await once(child, "error"))[0], spec);

  onLaunch(launch);
  const unwatch = watchSession(child.pid);
  const streams = pipes ?? child;
  relays.stdin.connect(streams.stdin ?? undefined);
  relays.stdout.connect(streams.stdout);
  relays.stderr.connect(streams.stderr);

  const exit = await waitForExit(launch, spec);
  await launch.sweep();
  unwatch();
  return exit.kind === "stopped" ? exit : { launch, exit };
}

function launchProgram(spec: ProcessSpec, childEnds: number[] | undefined): LaunchedProcess | Exit {
  try {
    if (spec.signal.aborted) return { kind: "stopped" };
    const refused = specFailure(spec);
    if (refused) return refused;
    startWatchdog();
    const stdio = childEnds ?? (["pipe", "pipe", "pipe"] as const);
    const { sandbox } = spec;
    if (sandbox.kind === "bubblewrap") return launchInBubblewrap(sandbox, spec, stdio);
    return sandbox.kind === "landlock" ? launchInLandlock(sandbox.program, spec, stdio) : launchDirectly(spec, stdio);
  } finally {
    for (const fd of childEnds ?? []) closeSync(fd);
  }
}

function waitForExit(launch: LaunchedProcess, { signal, graceMs = DEFAULT_GRACE_MS }: ProcessSpec): Promise<Exit> {
  let killTimer: NodeJS.Timeout | undefined;
  const stop = (): void => {
    killTimer = setTimeout(() => launch.kill(), graceMs);
    launch.terminate();
  };
  signal.addEventListener("abort", stop);
  return new Promise((resolve) => {
    launch.child.once("exit", (code, killedBy) => {
      // From here on the child's id may be given to another process.
      clearTimeout(killTimer);
      signal.removeEventListener("abort", stop);
      if (signal.aborted) resolve({ kind: "stopped" });
      else resolve(killedBy ? { kind: "killed", signal: killedBy } : { kind: "exited", code: code ?? 0 });
    });
  });
}
