import { LaneFailure } from "@laneway/domain";
import { readText, type RunningProcess } from "@laneway/process";
import type { AgentEnding, AgentJob } from "../adapter.ts";
import { exitFailure } from "../exit-failure.ts";
import { agentFailed } from "./provider-failure.ts";

/** Time to run its closing hooks and write its records. */
const EXIT_GRACE_MS = 3000;
const STDERR_TAIL_CHARS = 4000;

/** How an agent's own stream says that it has ended. The first such word stands. */
export type Conclusion = AgentEnding | LaneFailure;
export type Conclude = (conclusion: Conclusion) => void;

/**
 * Waits for an agent's program, while `listen` follows its stream. An exit is no success: every one of these programs
 * can exit with 0 having failed, so only a conclusion counts. A listener that needs time to make sense of the last
 * words returns a promise, since the program may be gone by then.
 */
export async function supervise(
  job: AgentJob,
  agent: RunningProcess,
  listen: (conclude: Conclude) => void | Promise<void>,
): Promise<AgentEnding> {
  const log = job.output();
  let stderr = "";
  readText(agent.stderr, (text) => {
    log(text);
    stderr += text;
    // Whole lines only, so that no secret is cut before it is masked.
    if (stderr.length > STDERR_TAIL_CHARS) stderr = stderr.slice(-STDERR_TAIL_CHARS).replace(/^.*\n?/, "");
  });

  let conclusion: Conclusion | undefined;
  let timer: NodeJS.Timeout | undefined;
  const heard = listen((said) => {
    if (conclusion !== undefined) return;
    conclusion = said;
    agent.stdin.end();
    timer = setTimeout(() => agent.stop(), said instanceof LaneFailure ? 0 : EXIT_GRACE_MS).unref();
  });
  const exit = await agent.exited;
  await heard;
  clearTimeout(timer);

  if (conclusion instanceof LaneFailure) throw conclusion;
  if (conclusion !== undefined) return conclusion;
  if (exit.kind === "stopped") return { stopped: true, result: undefined };
  const { failure } = exitFailure(exit) ?? agentFailed("it exited before it had finished its turn.");
  throw new LaneFailure({ ...failure, ...(stderr.trim() !== "" && { output: stderr }) });
}
