import {
  adapterFor,
  AgentHome,
  isFinalResult,
  parseResult,
  Spending,
  type AgentJob,
  type Conversation,
  type Role,
} from "@laneway/agents";
import { growUsage, inScope, LaneFailure, NO_USAGE, type AgentSpec, type Usage } from "@laneway/domain";
import { removeTree, scanFiles } from "@laneway/workspace";
import type { z } from "zod";
import type { ConversationKeeper } from "../conversation/conversation-keeper.ts";
import { note } from "../lane.ts";
import { AgentAccess } from "./agent-access.ts";
import { AgentWatch } from "./agent-watch.ts";
import { borrowLogIn } from "./borrow-log-in.ts";
import { noteInbox } from "./note-inbox.ts";
import { scopeGuard } from "./scope-guard.ts";
import type { Workbench } from "./workbench.ts";

export interface AgentCall<Result> {
  role: Role;
  agent: AgentSpec;
  /** Gets the adapter's sentence on how to report. */
  prompt(howToReport: string): string;
  schema: z.ZodType<Result>;
  /** Gets what the agent says, not masked yet. */
  hear?: (text: string) => void;
  /** Stops the agent, for a cause that the caller then reports. */
  signal?: AbortSignal;
  /** Who keeps the agent's conversation, and the one that it is to resume. */
  conversation?: { keeper: ConversationKeeper; earlier: Conversation | null };
}

/** Runs an agent within the lane's limits, and returns its validated result. Anything less is a `LaneFailure`. */
export async function runAgent<Result>(
  bench: Workbench,
  call: AgentCall<Result>,
  homeDir = bench.lane.slot.home,
): Promise<Result> {
  const { lane } = bench;
  const adapter = adapterFor(call.agent);
  const prompt = call.prompt(adapter.howToReport);
  // A check or `setup` may have left a file there, and must not speak for the agent.
  await removeTree(bench.resultFile);
  note(lane, `${call.role} agent, round ${lane.assignment.round}`);

  // A lane may run several agents in turn, and reports their sum.
  const spentBefore = lane.progress.latest.usage;
  const report = (usage: Usage): void => lane.progress.spent(growUsage(spentBefore, NO_USAGE, usage));
  const spending = new Spending(call.agent, report, adapter.listPrices);
  const access = await AgentAccess.open(bench, borrowLogIn(bench, adapter.needs), spending);
  const home = await AgentHome.furnish(homeDir, access.loan, {
    signal: lane.lease.signal,
    mask: (secrets) => lane.masker.add(secrets),
  }).catch(async (error: unknown) => {
    await access.close();
    throw error;
  });

  const watch = new AgentWatch(bench, call.signal);
  const { stopped, result } = await adapter
    .run(jobFor(bench, call, { prompt, home, watch, spending }))
    .finally(async () => {
      watch.end();
      await access.close();
      await call.conversation?.keeper.freeze();
      await home.clear();
      // Only now does the masker know a token that the agent has renewed at the last moment.
      call.conversation?.keeper.save();
      lane.log.endSources();
    })
    .catch((error: unknown) => {
      // The proxy refuses a lane that is being stopped, and the agent takes that for its provider's word.
      if (access.hasRefusedSpending) lane.lease.signal.throwIfAborted();
      throw error instanceof LaneFailure ? home.withFix(access.withCause(error)) : error;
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

function jobFor(
  bench: Workbench,
  { role, schema, hear, conversation }: AgentCall<unknown>,
  { prompt, home, watch, spending }: { prompt: string; home: AgentHome; watch: AgentWatch; spending: Spending },
): AgentJob {
  const {
    lane: { log },
    network,
  } = bench;
  const { variables, readable } = home;
  return {
    role,
    prompt,
    schema,
    variables,
    worktree: bench.worktree.dir,
    home: home.dir,
    exchange: bench.exchange,
    resultFile: bench.resultFile,
    start: (argv, env) =>
      bench.start({ argv, role, env: { ...variables, ...env }, readable, signal: watch.signal, home: home.dir }),
    isConfined: network.namespace !== undefined,
    expose: (port) => network.expose(port),
    output: () => {
      const write = log.source();
      return (text) => {
        watch.sawOutput();
        write(text);
      };
    },
    say: (text) => hear?.(text),
    spend: (usage) => spending.reported(usage),
    conversation: conversation && { earlier: conversation.earlier, keep: (read) => conversation.keeper.follow(read) },
    scope: scopeGuard(bench),
    notes: role === "build" ? noteInbox(bench.lane, watch.signal) : undefined,
  };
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
  const home = await slot.scratch("agent-home");
  bench.tools.furnish(home);
  try {
    return await runAgent(bench, call, home);
  } finally {
    if ((await scanKept()) !== before) slot.belongTo(null);
  }
}
