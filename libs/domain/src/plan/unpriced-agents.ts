import { agentName, type AgentSpec, type BuiltInAgent } from "./agent-spec.ts";
import type { Problem } from "./problem.ts";
import type { Agents } from "./roles-schema.ts";
import { agentsIn } from "./roles.ts";
import type { PlanSettings } from "./schema.ts";
import type { TaskSpec } from "./task-schema.ts";

const REPORTS_COST: Record<BuiltInAgent, boolean> = { claude: true, codex: false, gemini: false, opencode: true };

/** A command agent has no tokens to price: its result says what it has spent. */
export function hasKnownCost(agent: AgentSpec): boolean {
  return "command" in agent || agent.prices !== undefined || ("use" in agent && REPORTS_COST[agent.use]);
}

/** The agents whose spending `limits.cost_usd` would never see. */
export function unpricedAgents(
  { agents, limits }: Pick<PlanSettings, "agents" | "limits">,
  tasks: readonly Pick<TaskSpec, "agents">[],
): Problem[] {
  if (limits.cost_usd === undefined) return [];
  const among = (roles: Partial<Agents>, path: Problem["path"]): Problem[] =>
    Object.entries(roles).flatMap(([role, named]) => {
      const agent = agentsIn({ [role]: named }).find((each) => !hasKnownCost(each));
      if (agent === undefined) return [];
      const form = "use" in agent ? `use: ${agent.use}` : "acp: […]";
      return {
        path: [...path, "agents", role],
        message: `limits.cost_usd cannot bound ${agentName(agent)}, which reports no cost`,
        fix: `Give its prices in US dollars per million tokens, as {${form}, prices: {input: …, output: …}}, or remove the limit.`,
      };
    });
  return [...among(agents, []), ...tasks.flatMap((task, index) => among(task.agents ?? {}, ["tasks", index]))];
}
