import { known } from "../known.ts";
import { agentName, type AgentSpec } from "./agent-spec.ts";
import type { AgentChoice, Agents, Reviewer } from "./roles-schema.ts";
import type { PlanSettings } from "./schema.ts";
import type { TaskSpec } from "./task-schema.ts";

// Who does what, with the defaults that a plan leaves unsaid.

type Staffed = Pick<PlanSettings, "agents">;
type TaskAgents = Pick<TaskSpec, "agents">;

/** From the first agent to be tried to the last. */
export function ladderOf({ agents }: Staffed, task?: TaskAgents): AgentChoice[] {
  return [task?.agents?.build ?? agents.build].flat();
}

/** A task that has climbed past the ladder's end stays with its last agent. */
export function builderOn(ladder: readonly AgentChoice[], rung: number): AgentChoice {
  return known(ladder[rung] ?? ladder.at(-1), "a builder");
}

/** The plan's last builder, which also does the work of any role that the plan does not name. */
export function defaultAgentOf(settings: Staffed): AgentChoice {
  return builderOn(ladderOf(settings), Infinity);
}

export function panelOf(settings: Staffed, task?: TaskAgents): Reviewer[] {
  return [task?.agents?.review ?? settings.agents.review ?? defaultAgentOf(settings)].flat();
}

/** For what one agent judges alone: a whole run, or which of several attempts is the best. */
export function leadReviewerOf(settings: Staffed, task?: TaskAgents): Reviewer {
  const panel = panelOf(settings, task);
  return known(panel.find(({ focus }) => focus === undefined) ?? panel[0], "a reviewer");
}

export function plannerOf(settings: Staffed): AgentChoice {
  return settings.agents.plan ?? defaultAgentOf(settings);
}

/** A `command` that builds routine tasks need not know how to review, unless the plan names it for that. */
export function hasReviewer(task: TaskSpec, settings: Staffed): boolean {
  const isNamed = (task.agents?.review ?? settings.agents.review) !== undefined;
  return isNamed || task.risk !== "routine" || !("command" in defaultAgentOf(settings));
}

/** The agent, and then its fallbacks. */
export function withFallbacks({ fallback, focus: _focus, ...agent }: Reviewer): AgentSpec[] {
  return [agent, ...(fallback ? withFallbacks(fallback) : [])];
}

/** Every program that these roles name, in a ladder, on a panel or as a fallback. */
export function agentsIn(roles: Partial<Agents> = {}): AgentSpec[] {
  return Object.values(roles).flatMap((named) => [named ?? []].flat().flatMap(withFallbacks));
}

/** What a builder calls this member of a panel. A command's arguments are left out, since they can be long or private. */
export function reviewerLabel(reviewer: Reviewer, seat: number): string {
  const name = "use" in reviewer ? agentName(reviewer) : `reviewer ${seat}`;
  return reviewer.focus === undefined ? name : `${name}, on ${reviewer.focus}`;
}
