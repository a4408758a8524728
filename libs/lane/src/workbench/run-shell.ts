import { LaneFailure } from "@laneway/domain";
import { HeadAndTail, readText } from "@laneway/process";
import { note } from "../lane.ts";
import { secretVariables } from "./environment.ts";
import type { Workbench } from "./workbench.ts";

export interface ShellCommand {
  run: string;
  secrets: readonly string[];
  timeout?: number | undefined;
}

export interface ShellFailure {
  /** Such as "exited with status 1". */
  how: string;
  output: string;
}

/** Compilers put the cause first, and test runners last. */
const OUTPUT_HEAD_CHARS = 4000;
const OUTPUT_TAIL_CHARS = 12_000;

/** Runs `setup` or a check. Null when it has passed, which only an exit status of 0 can show. */
export async function runShell(
  bench: Workbench,
  role: "setup" | "check",
  command: ShellCommand,
): Promise<ShellFailure | null> {
  const { lane } = bench;
  const env = secretVariables(lane.worker.settings, command.secrets);
  note(lane, `${role}: ${command.run}`);
  const shell = bench.start({ argv: ["sh", "-c", command.run], role, env, signal: lane.lease.signal });
  const timer = setTimeout(
    () => shell.stop(),
    Math.min(command.timeout ?? Infinity, bench.deadline - performance.now()),
  );
  shell.stdin.end();

  const output = new HeadAndTail(OUTPUT_HEAD_CHARS, OUTPUT_TAIL_CHARS);
  const maskings = [shell.stdout, shell.stderr].map((stream) => {
    const [log, masking] = [lane.log.source(), lane.masker.stream()];
    readText(stream, (text) => {
      log(text);
      output.write(masking.write(text));
    });
    return masking;
  });
  const exit = await shell.exited;
  clearTimeout(timer);
  lane.log.endSources();
  lane.lease.signal.throwIfAborted();
  for (const masking of maskings) output.write(masking.end());

  switch (exit.kind) {
    case "exited":
      return exit.code === 0 ? null : { how: `exited with status ${exit.code}`, output: output.text() };
    case "killed":
      return { how: `was killed by ${exit.signal}`, output: output.text() };
    case "stopped":
      return { how: "ran out of time", output: output.text() };
    case "unspawnable":
      throw new LaneFailure({ code: "worker.failed", message: exit.message });
  }
}
