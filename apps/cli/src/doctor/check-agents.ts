import { adapterFor, findLogIn, findOutdated, locateProgram, type LogIn } from "@laneway/agents";
import {
  agentName,
  agentsIn,
  BUILT_IN_AGENTS,
  Refusal,
  type AgentSpec,
  type BuiltInAgent,
  type Plan,
} from "@laneway/domain";
import type { Environment } from "@laneway/runtime";
import { warn } from "../terminal/output.ts";
import type { Finding } from "./finding.ts";

export function agentsOf({ agents, tasks }: Plan): AgentSpec[] {
  const named = [agents, ...tasks.map((task) => task.agents)].flatMap((roles) => agentsIn(roles));
  return [...new Map(named.map((agent) => [agentName(agent), agent])).values()];
}

/** Looks at files and variables only: no agent is started. */
export function checkAgent(agent: AgentSpec, env: Environment): Finding {
  const { needs } = adapterFor(agent);
  const check = needs.program;
  const path = locateProgram(needs, env);
  if (path === null)
    return { check, state: "failed", message: `${check} is not installed.`, action: needs.howToInstall };
  if (!("use" in agent)) return { check, state: "ok", message: path ?? "Each lane looks for it in its worktree." };
  const tooOld = findOutdated(needs, env);
  if (tooOld) return { check, state: "failed", ...tooOld };
  const logIn = findLogIn(needs, { env, local: true });
  const { source, caveat } = logIn;
  if (caveat) return { check, state: "warning", ...caveat };
  if (source !== null)
    return { check, state: "ok", message: `${path}, with the log-in from ${source}\n${describeExposure(logIn, env)}` };
  return { check, state: "warning", message: `Found no log-in for ${check}.`, action: needs.howToLogIn };
}

/** Which of an agent's log-ins the programs of a lane can read. */
function describeExposure({ providers = [], readable = [] }: LogIn, env: Environment): string {
  const keys = providers.flatMap((provider) => provider.keys);
  const handedOut = (env.LANEWAY_AGENT_ENV ?? "").split(",").map((name) => name.trim());
  const handedOutKey = handedOut.find((name) => keys.includes(env[name] ?? ""));
  const sentences = readable.length > 0 ? [`Lanes can read the log-in from ${readable.join(", and from ")}.`] : [];
  if (keys.length === 0) return sentences[0] ?? "It needs no key.";
  if (env.LANEWAY_KEY_PROXY?.trim() === "off")
    return ["Lanes can read its key, since LANEWAY_KEY_PROXY is off.", ...sentences].join(" ");
  if (handedOutKey)
    sentences.push(
      `Set-up and checks get the key itself, since LANEWAY_AGENT_ENV names ${handedOutKey}, which the agent does not need.`,
    );
  return ["The agent gets a placeholder for its key.", ...sentences].join(" ");
}

/** Many agents may be one program, as when each task of a template passes it another argument. */
export function distinct(findings: readonly Finding[]): Finding[] {
  return [...new Map(findings.map((finding) => [`${finding.check} ${finding.message}`, finding])).values()];
}

/** The built-in agents on this machine, those with a log-in first. */
export function installedAgents(env: Environment): BuiltInAgent[] {
  const having = (state: Finding["state"]): BuiltInAgent[] =>
    BUILT_IN_AGENTS.filter((use) => checkAgent({ use }, env).state === state);
  return [...having("ok"), ...having("warning")];
}

/** Otherwise a missing reviewer would show only after the builders had been paid for. */
export function requireAgents(...plans: Plan[]): void {
  const findings = plans.flatMap((plan) =>
    agentsOf(plan)
      // `setup` may be what installs a plan's own program.
      .filter((agent) => "use" in agent || plan.setup === undefined)
      .map((agent) => checkAgent(agent, { ...process.env, ...plan.env, HOME: process.env.HOME })),
  );
  for (const finding of distinct(findings)) {
    if (finding.state === "warning") warn(`${finding.message} ${finding.action}`);
    if (finding.state === "failed")
      throw new Refusal("unavailable", {
        code: "agent.spawn_failed",
        message: finding.message,
        action: finding.action,
      });
  }
}
