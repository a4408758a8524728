import { Draft } from "../../draft/draft.ts";
import { read, type Rule } from "../../draft/rule.ts";
import { later } from "../../duration.ts";
import { agentName } from "../../plan/agent-spec.ts";
import type { AgentChoice } from "../../plan/roles-schema.ts";
import { withFallbacks } from "../../plan/roles.ts";
import type { Failure } from "../../records/failure.ts";
import { agentsOfLane, heldUntil, type AgentHold, type Lane } from "../../records/lane.ts";

// A fallback takes over while the agent before it is held by its provider's limit, or cannot log in.

/** After that the agent is tried again, which costs one lane that fails at once if nothing has been mended. */
const LOCK_OUT_MS = 15 * 60_000;

function isLockedOut({ run, now }: Draft, agent: string): boolean {
  const until = Object.hasOwn(run.lockedOut, agent) ? run.lockedOut[agent] : undefined;
  return until !== undefined && new Date(until) > now;
}

/** The agents that a new lane may go to. If none can log in, all are tried, and the lane's failure parks the run. */
export function agentsToTry(draft: Draft, choice: AgentChoice): Pick<Lane, "agent" | "fallbacks"> {
  const names = [...new Set(withFallbacks(choice).map(agentName))];
  const usable = names.filter((name) => !isLockedOut(draft, name));
  const [agent = null, ...fallbacks] = usable.length > 0 ? usable : names;
  return { agent, fallbacks };
}

/** For a claim, which is the latest moment at which to choose. */
export function* settleAgent(draft: Draft, lane: Lane): Rule {
  if (lane.fallbacks.length === 0) return;
  const holds = yield* holdsNow(draft);
  const agents = agentsOfLane(lane);
  const free = agents.filter((name) => heldUntil([name], holds, draft.now) === null);
  const agent = free.find((name) => !isLockedOut(draft, name)) ?? free[0];
  if (agent === undefined || agent === lane.agent) return;

  const message = `${agent} takes the place of ${lane.agent}, which cannot work just now.`;
  draft.emit("lane.note", { task: lane.task, lane: lane.id, kind: lane.kind, code: "agent.fallback", message });
  draft.lanes.change(lane, { agent, fallbacks: agents.filter((name) => name !== agent) });
}

/** The lane's agent cannot log in. False if no fallback is left to take over. */
export function fallBack(draft: Draft, lane: Lane, { code, message }: Failure): boolean {
  const next = lane.fallbacks.find((name) => !isLockedOut(draft, name));
  if (lane.agent === null || next === undefined) return false;
  const until = later(draft.now, LOCK_OUT_MS).toISOString();
  draft.changeRun({ lockedOut: { ...draft.run.lockedOut, [lane.agent]: until } });
  const warning = `${next} takes over from ${lane.agent}. ${message}`;
  draft.emit("lane.warning", { task: lane.task, lane: lane.id, kind: lane.kind, code, message: warning });
  return true;
}

/** The lane's agent is held `until` then. This is when it, or one of its fallbacks, can go on. */
export function* firstFreeAt(draft: Draft, lane: Lane, until: Date): Rule<Date> {
  const others = lane.fallbacks.filter((name) => !isLockedOut(draft, name));
  if (others.length === 0) return until;
  const freeAt = heldUntil(others, yield* holdsNow(draft), draft.now) ?? draft.now;
  return freeAt < until ? freeAt : until;
}

function* holdsNow(draft: Draft): Rule<AgentHold[]> {
  return [...(yield* read((source) => source.agentHolds())), ...draft.holds];
}
