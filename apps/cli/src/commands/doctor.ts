import { BUILT_IN_AGENTS, type Plan } from "@laneway/domain";
import { agentsOf, checkAgent } from "../doctor/check-agents.ts";
import { checkGit, checkPush } from "../doctor/check-git.ts";
import { checkSandbox, checkServers } from "../doctor/check-machine.ts";
import type { Finding } from "../doctor/finding.ts";
import { EXIT, type ExitStatus } from "../exit-status.ts";
import { asRefusal } from "../failure.ts";
import { loadPlan } from "../plan-source.ts";
import { resolveRepository } from "../repository.ts";
import { isRemote } from "../session.ts";
import { pad } from "../terminal/layout.ts";
import { colors, type OutputOptions, printResult } from "../terminal/output.ts";
import { plainText } from "../terminal/plain-text.ts";

export default async function doctor(file: string | undefined, options: OutputOptions): Promise<ExitStatus> {
  const plan = file === undefined ? undefined : (await loadPlan(file)).plan;
  const push = async (): Promise<Finding> =>
    checkPush(await resolveRepository(file ?? "laneway.yaml", plan?.repo, { remote: false }));
  // Without a plan, nothing says that this folder or any one agent will be used.
  const asNeeded = (finding: Finding): Finding =>
    plan === undefined && finding.state === "failed" ? { ...finding, state: "warning" } : finding;

  const checks = [await attempt("git", checkGit), await attempt("servers", checkServers)];
  // A remote gateway's workers have their own access, sandbox and agents.
  if (!isRemote())
    checks.push(asNeeded(await attempt("push", push)), await checkSandbox(), ...checkAgents(plan).map(asNeeded));

  const ok = checks.every(({ state }) => state !== "failed");
  printResult(options, { ok, checks }, () => describe(checks));
  return ok ? EXIT.done : EXIT.environment;
}

function checkAgents(plan: Plan | undefined): Finding[] {
  const agents = plan ? agentsOf(plan) : BUILT_IN_AGENTS.map((use) => ({ use }));
  return agents.map((agent) => checkAgent(agent, { ...process.env, PATH: plan?.env.PATH ?? process.env.PATH }));
}

function attempt(check: string, look: () => Promise<Finding>): Promise<Finding> {
  return look().catch((error: unknown) => {
    const { message, action } = asRefusal(error).reason;
    return { check, state: "failed", message, action };
  });
}

function describe(checks: readonly Finding[]): string {
  const marks = { ok: colors.green("ok     "), warning: colors.yellow("warning"), failed: colors.red("failed ") };
  const width = Math.max(...checks.map(({ check }) => check.length));
  const lines = checks.flatMap((finding) => [
    `${marks[finding.state]}  ${pad(plainText(finding.check), width)}  ${plainText(finding.message)}`,
    ...(finding.state === "ok" ? [] : [`${" ".repeat(width + 11)}${plainText(finding.action)}`]),
  ]);
  return lines.join("\n");
}
