import { agentIsOutdated, findOutdated, loanFor, type Loan, type Needs } from "@laneway/agents";
import { noteOncePerRun, warnOncePerRun } from "../warn-once.ts";
import type { Workbench } from "./workbench.ts";

/** What the agent is lent, once the people who follow the run have been told which log-in pays. */
export function borrowLogIn({ lane }: Workbench, needs: Needs): Loan {
  const { env, local } = lane.worker.settings;
  const planEnv = lane.assignment.settings.env;
  const tooOld = findOutdated(needs, { ...env, ...planEnv });
  if (tooOld) throw agentIsOutdated(tooOld);

  const loan = loanFor(needs, { env, local, planEnv });
  const { source, caveat } = loan.logIn;
  if (caveat) warnOncePerRun(lane, "agent.login", `${caveat.message} ${caveat.action}`);
  else if (source !== null) noteOncePerRun(lane, "agent.login", `${needs.program} uses the log-in from ${source}`);
  return loan;
}
