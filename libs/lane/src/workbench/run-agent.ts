import { adapterFor, isFinalResult, parseResult, type Role } from "@laneway/agents";
import { inScope, LaneFailure, type AgentSpec } from "@laneway/domain";
import { removeTree, scanFiles } from "@laneway/workspace";
import type { z } from "zod";
import { note } from "../lane.ts";
import { AgentWatch } from "./agent-watch.ts";
import type { Workbench } from "./workbench.ts";

export interface AgentCall<Result> {
  role: Role;
  agent: AgentSpec;
  /** Gets the adapter's sentence on how to report. */
  prompt(howToReport: string): string;
  schema: z.ZodType<Result>;
  /** Gets what the agent says, not masked yet. */
  hear?: (text: string) => void;
}

/** Runs an agent within the lane's limits, and returns its validated result. Anything less is a `LaneFailure`. */
export async function runAgent<Result>(bench: Workbench, call: AgentCall<Result>, home?: string): Promise<Result> {
  const { lane } = bench;
  const adapter = adapterFor(call.agent);
  // A check or `setup` may have left a file there, and must not speak for the agent.
  await removeTree(bench.resultFile);
  note(lane, `${call.role} agent, round ${lane.assignment.round}`);

  const watch = new AgentWatch(bench);
  const { stopped, result } = await adapter
    .run({
      role: call.role,
      prompt: call.prompt(adapter.howToReport),
      resultFile: bench.resultFile,
      start: (argv) => bench.start({ argv, role: call.role, signal: watch.signal, home }),
      output: () => {
        const write = lane.log.source();
        return (text) => {
          watch.sawOutput();
          write(text);
        };
      },
      say: (text) => call.hear?.(text),
      spend: (usage) => lane.progress.spent(usage),
    })
    .finally(() => {
      watch.end();
      lane.log.endSources();
    });

  // An agent that has reported and then falls silent has finished; it has only failed to exit.
  const lingered = watch.overrun?.code === "agent.idle" && isFinalResult(result);
  if (stopped && !lingered) {
    lane.lease.signal.throwIfAborted();
    throw new LaneFailure(
      watch.overrun ?? { code: "agent.failed", message: "The agent was stopped before it had finished." },
    );
  }
  return parseResult(call.schema, result);
}

/**
 * For an agent whose edits must vanish. The next checkout discards them, but `keep` paths and the slot's home would
 * survive that. So it gets a home of its own, and if it touches a `keep` path, they are all discarded.
 */
export async function runReadOnlyAgent<Result>(bench: Workbench, call: AgentCall<Result>): Promise<Result> {
  const { slot, assignment } = bench.lane;
  const { keep } = assignment.settings;
  const scanKept = async (): Promise<string> =>
    keep.length === 0 ? "" : (await scanFiles(bench.worktree.dir, (path) => inScope(keep, path))).digest;
  const before = await scanKept();
  try {
    return await runAgent(bench, call, await slot.scratch("agent-home"));
  } finally {
    if ((await scanKept()) !== before) slot.belongTo(null);
  }
}
