import { agentIsOutdated, findOutdated, loanFor, type Loan, type Needs } from "@laneway/agents";
import { planNetworkEnv } from "../network/confinement.ts";
import { noteOncePerRun, warnOncePerRun } from "../warn-once.ts";
import type { Workbench } from "./workbench.ts";

/** What the agent is lent, once the people who follow the run have been told which log-in pays. */
export function borrowLogIn({ lane }: Workbench, needs: Needs): Loan {
  const { env, local, agentEnv, keyProxy } = lane.worker.settings;
  const tooOld = findOutdated(needs, { ...env, ...lane.assignment.settings.env });
  if (tooOld) throw agentIsOutdated(tooOld);

  const loan = loanFor(needs, { env, local, planEnv: planNetworkEnv(lane) });
  const { source, caveat, providers = [] } = loan.logIn;
  if (caveat) warnOncePerRun(lane, "agent.login", `${caveat.message} ${caveat.action}`);
  else if (source !== null) noteOncePerRun(lane, "agent.login", `${needs.program} uses the log-in from ${source}`);

  const handedOut = agentEnv.find((name) => providers.some(({ keys }) => keys.includes(env[name] ?? "")));
  if (keyProxy && handedOut !== undefined) {
    const message = `LANEWAY_AGENT_ENV names ${handedOut}, so set-up and checks get the real key. ${needs.program} does not need that.`;
    warnOncePerRun(lane, "agent.login", message);
  }
  return loan;
}
