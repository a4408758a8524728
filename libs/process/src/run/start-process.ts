import { type Readable, Writable } from "node:stream";
import type { Exit, Launch, ProcessSpec } from "./launch.ts";
import { launchDirectly } from "./launch-directly.ts";
import { launchInBubblewrap } from "./launch-in-bubblewrap.ts";
import { OutputRelay } from "./output-relay.ts";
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
  /** Never rejects. Resolves once no descendant is alive and the output has been read to its end. */
  exited: Promise<Exit>;
};

/** Starts a program that cannot outlive its signal or this Node process, and leaves nothing running. */
export function startProcess(spec: ProcessSpec): RunningProcess {
  if (spec.signal.aborted) return neverStarted({ kind: "stopped" });
  const refused = specFailure(spec);
  if (refused) return neverStarted(refused);
  try {
    startWatchdog();
    const { sandbox } = spec;
    return supervise(sandbox.kind === "none" ? launchDirectly(spec) : launchInBubblewrap(sandbox.program, spec), spec);
  } catch (error) {
    return neverStarted(spawnFailure(error, spec));
  }
}

function supervise(launch: Launch, spec: ProcessSpec): RunningProcess {
  const { child } = launch;
  if (child.pid === undefined || !child.stdin) {
    return neverStarted(new Promise((resolve) => child.on("error", (error) => resolve(spawnFailure(error, spec)))));
  }
  const unwatch = watchSession(child.pid);
  const stdout = new OutputRelay();
  const stderr = new OutputRelay();
  stdout.connect(child.stdout);
  stderr.connect(child.stderr);

  let running = true;
  let killTimer: NodeJS.Timeout | undefined;
  const stop = (): void => {
    if (!running || killTimer) return;
    killTimer = setTimeout(() => launch.kill(), spec.graceMs ?? DEFAULT_GRACE_MS);
    launch.terminate();
  };
  spec.signal.addEventListener("abort", stop);

  const exited = new Promise<Exit>((resolve) => {
    child.once("exit", (code, signal) => {
      running = false;
      clearTimeout(killTimer);
      spec.signal.removeEventListener("abort", stop);
      resolve(signal ? { kind: "killed", signal } : { kind: "exited", code: code ?? 0 });
    });
  }).then(async (exit): Promise<Exit> => {
    await launch.sweep();
    unwatch();
    await Promise.all([stdout.finish(), stderr.finish()]);
    return killTimer ? { kind: "stopped" } : launch.explain(exit);
  });

  return { stdin: forgivingInput(child.stdin), stdout: stdout.output, stderr: stderr.output, stop, exited };
}

function neverStarted(exit: Exit | Promise<Exit>): RunningProcess {
  const stdout = new OutputRelay();
  const stderr = new OutputRelay();
  const exited = Promise.resolve(exit).then(async (result) => {
    await Promise.all([stdout.finish(), stderr.finish()]);
    return result;
  });
  return { stdin: forgivingInput(), stdout: stdout.output, stderr: stderr.output, stop() {}, exited };
}

/** A program is free not to read its input, so a broken pipe is no error for whoever writes. */
function forgivingInput(pipe?: Writable): Writable {
  pipe?.on("error", () => {});
  return new Writable({
    write(chunk: Buffer, _encoding, done) {
      if (pipe?.writable) pipe.write(chunk, () => done());
      else done();
    },
    // Also reached after `end()`, once everything has been written.
    destroy(_error, done) {
      pipe?.end();
      done(null);
    },
  });
}
