import { formatDuration, LaneFailure } from "@laneway/domain";
import { memoryKills, type Exit } from "@laneway/process";
import { announce, note, type LaneContext } from "../lane.ts";
import { secretVariables } from "./environment.ts";
import { describeExit, ShellOutput } from "./shell-output.ts";
import type { Workbench } from "./workbench.ts";

export type ShellRole = "setup" | "fix" | "generate" | "check";

export interface ShellCommand {
  run: string;
  secrets?: readonly string[];
  timeout?: number | undefined;
  /** Stops the command, for a cause that the caller then reports. */
  signal?: AbortSignal;
}

export interface ShellFailure {
  /** Such as "exited with status 1". */
  how: string;
  output: string;
}

export interface ShellResult extends ShellFailure {
  /** Null when the command was killed or stopped. */
  status: number | null;
  /** It has failed, and the machine may have killed it, or one of its processes, for want of memory. */
  isOutOfMemory: boolean;
}

/** What a shell exits with when its command has got SIGKILL. */
const STATUS_AFTER_SIGKILL = 137;

/** Runs one of the plan's commands. Null when it has passed, which only an exit status of 0 can show. */
export async function runShell(bench: Workbench, role: ShellRole, command: ShellCommand): Promise<ShellFailure | null> {
  const { status, how, output } = await shellResult(bench, role, command);
  return status === 0 ? null : { how, output };
}

/** Runs one of the plan's commands, and tells how it ended and what it printed, whether it has passed or not. */
export async function shellResult(bench: Workbench, role: ShellRole, command: ShellCommand): Promise<ShellResult> {
  const { lane } = bench;
  const env = secretVariables(lane.worker.settings, command.secrets ?? []);
  note(lane, `${role}: ${command.run}`);
  const startedMs = performance.now();
  const killsBefore = memoryKills();
  const shell = bench.start({ argv: ["sh", "-c", command.run], role, env, signal: lane.lease.signal });
  shell.stdin.end();

  const stop = (): void => shell.stop();
  if (command.signal?.aborted) stop();
  command.signal?.addEventListener("abort", stop);
  const timeLimit = setTimeout(stop, Math.min(command.timeout ?? Infinity, bench.deadline - performance.now()));
  const silence = watchForSilence(lane, role, command.run);
  const output = new ShellOutput(shell, lane.masker, () => {
    const log = lane.log.source();
    return (text) => {
      silence.sawOutput();
      log(text);
    };
  });

  const exit = await shell.exited;
  command.signal?.removeEventListener("abort", stop);
  clearTimeout(timeLimit);
  silence.end();
  lane.log.endSources();
  lane.lease.signal.throwIfAborted();
  if (exit.kind === "unspawnable") throw new LaneFailure({ code: "worker.failed", message: exit.message });
  const hasPassed = exit.kind === "exited" && exit.code === 0;
  return {
    status: exit.kind === "exited" ? exit.code : null,
    how: describeExit(exit) + (hasPassed ? "" : lane.blockedHosts.clause(lane, startedMs)),
    output: output.whole(),
    isOutOfMemory: looksOutOfMemory(exit, memoryKills() > killsBefore),
  };
}

/**
 * SIGKILL is how every system ends a process for memory, and Laneway's own stops do not come here as that. A test
 * runner that loses one of its workers so exits like any red one, and then only the kernel's count shows it.
 */
function looksOutOfMemory(exit: Exit, hasKernelKilled: boolean): boolean {
  if (exit.kind === "killed") return exit.signal === "SIGKILL" || hasKernelKilled;
  if (exit.kind !== "exited") return false;
  return exit.code === STATUS_AFTER_SIGKILL || (exit.code !== 0 && hasKernelKilled);
}

/** Warns once when a command has printed nothing for `limits.idle`. It is not stopped, since a long build may be quiet. */
function watchForSilence(lane: LaneContext, role: ShellRole, run: string): { sawOutput(): void; end(): void } {
  const { idle } = lane.assignment.settings.limits;
  let hasWarned = false;
  const timer = setTimeout(() => {
    hasWarned = true;
    const message =
      `The ${role} command \`${run}\` has printed nothing for ${formatDuration(idle)}, and is left running. ` +
      "If it is in watch mode or waits for input, make it run once: many tools do with `env: {CI: 1}`.";
    announce(lane, "warning", `${role}.silent`, message);
  }, idle);
  return {
    sawOutput() {
      if (!hasWarned) timer.refresh();
    },
    end: () => clearTimeout(timer),
  };
}
