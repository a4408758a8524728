import { resolve } from "node:path";
import { isMapping } from "@laneway/domain";
import { REMOTE } from "./repository.ts";

/** What the command line may say about a plan. Each wins over the file. */
export interface PlanFlags {
  goal?: string;
  agent?: string;
  reviewer?: string;
  check?: string[];
  repo?: string;
  base?: string;
  target?: string;
  parallel?: number;
  pullRequest?: boolean;
  /** Which of a Task Master file's lists to take. */
  tag?: string;
}

/** A name, or any other agent in the plan's own notation, such as `{"command": ["./agent.sh"]}`. */
function agentOf(text: string | undefined): unknown {
  try {
    return text?.trimStart().startsWith("{") ? JSON.parse(text) : text;
  } catch {
    // The plan's validation says what an agent looks like.
    return text;
  }
}

function defined(fields: Record<string, unknown>): Record<string, unknown> {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
}

/** The document with the flags laid over it. Checks are added to the file's own. */
export function withFlags(document: unknown, flags: PlanFlags): unknown {
  if (!isMapping(document)) return document;
  const { goal, base, target, parallel, check, repo } = flags;
  const agents = defined({ build: agentOf(flags.agent), review: agentOf(flags.reviewer) });
  return {
    ...document,
    ...defined({
      goal,
      base,
      target,
      parallel,
      pull_request: flags.pullRequest && (["draft", "per_task"].find((kind) => kind === document.pull_request) ?? true),
      // A path in the file is relative to the file, and one on the command line to the current folder.
      repo: repo === undefined || REMOTE.test(repo) ? repo : resolve(repo),
      checks: check && [...[document.checks ?? []].flat(), ...check],
      agents:
        Object.keys(agents).length > 0 ? { ...(isMapping(document.agents) && document.agents), ...agents } : undefined,
    }),
  };
}
