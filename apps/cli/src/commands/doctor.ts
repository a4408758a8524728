import { BUILT_IN_AGENTS, type Plan } from "@laneway/domain";
import { agentsOf, checkAgent, distinct } from "../doctor/check-agents.ts";
import { checkConfinement } from "../doctor/check-confinement.ts";
import { checkGit, checkPush, checkSigning } from "../doctor/check-git.ts";
import { checkSandbox, checkServers } from "../doctor/check-machine.ts";
import type { StepFinding } from "../doctor/describe-step.ts";
import type { Finding } from "../doctor/finding.ts";
import { EXIT, type ExitStatus } from "../exit-status.ts";
import { asRefusal, usageError } from "../failure.ts";
import { interruption } from "../interruption.ts";
import { loadPlan } from "../plan-source.ts";
import { repositoryOfPlan, resolveRepository, type Repository } from "../repository.ts";
import { isRemote } from "../session.ts";
import { pad } from "../terminal/layout.ts";
import { colors, type OutputOptions, printResult } from "../terminal/output.ts";
import { plainText } from "../terminal/plain-text.ts";

interface DoctorOptions extends OutputOptions {
  run?: boolean;
}

const TRIED_ON_THIS_MACHINE: Finding = {
  check: "workers",
  state: "warning",
  message:
    "LANEWAY_URL is set, but the steps below ran on this machine. They show whether the plan's commands work on its base.",
  action:
    "They cannot show that the gateway's workers have the same tools, secrets, sandbox and access, and those will run setup anew. " +
    "To learn that, run this command on a worker's machine.",
};

export default async function doctor(file: string | undefined, options: DoctorOptions): Promise<ExitStatus> {
  if (options.run && file === undefined)
    throw usageError("--run needs a plan to try.", "Name one: laneway doctor laneway.yaml --run");
  const plan = file === undefined ? undefined : (await loadPlan(file, {}, { tasksOptional: true })).plan;
  const repository = (): Promise<Repository> =>
    file !== undefined && plan !== undefined
      ? repositoryOfPlan(file, plan, { remote: false })
      : resolveRepository("laneway.yaml", undefined, { remote: false });
  const push = async (): Promise<Finding> => checkPush(await repository());
  // Without a plan, nothing says that this folder or any one agent will be used.
  const asNeeded = (finding: Finding): Finding =>
    plan === undefined && finding.state === "failed" ? { ...finding, state: "warning" } : finding;

  const checks: StepFinding[] = [await attempt("git", checkGit), await attempt("servers", checkServers)];
  // A remote gateway's workers have their own access, sandbox and agents.
  if (!isRemote())
    checks.push(asNeeded(await attempt("push", push)), await checkSandbox(), ...checkAgents(plan).map(asNeeded));
  if (!isRemote() && plan?.confine) checks.push(await checkConfinement(plan.confine));
  if (!isRemote() && plan) checks.push(...(await signingFindings(plan, repository)));
  if (options.run && plan)
    checks.push(...(await tryOnBase(plan, repository).catch((error: unknown) => [failed("base", error)])));

  const ok = checks.every(({ state }) => state !== "failed");
  printResult(options, { ok, checks }, () => describe(checks));
  return ok ? EXIT.done : EXIT.environment;
}

async function signingFindings(plan: Plan, repository: () => Promise<Repository>): Promise<Finding[]> {
  // A repository that cannot be found has been reported already, as a push that fails.
  const found = await repository().catch(() => null);
  const finding = found && (await checkSigning(found, plan.commit).catch((error: unknown) => failed("signing", error)));
  return finding ? [finding] : [];
}

async function tryOnBase(plan: Plan, repository: () => Promise<Repository>): Promise<StepFinding[]> {
  const interrupted = interruption();
  // The code of a lane is slow to import, and nothing else here needs it.
  const { tryPlan } = await import("../doctor/try-plan.ts");
  const findings = await tryPlan(plan, (await repository()).repo, interrupted);
  return isRemote() ? [TRIED_ON_THIS_MACHINE, ...findings] : findings;
}

function checkAgents(plan: Plan | undefined): Finding[] {
  const agents = plan ? agentsOf(plan) : BUILT_IN_AGENTS.map((use) => ({ use }));
  const env = { ...process.env, ...plan?.env, HOME: process.env.HOME };
  return distinct(agents.map((agent) => checkAgent(agent, env)));
}

function attempt(check: string, look: () => Promise<Finding>): Promise<Finding> {
  return look().catch((error: unknown) => failed(check, error));
}

function failed(check: string, error: unknown): Finding {
  const { message, action } = asRefusal(error).reason;
  return { check, state: "failed", message, action };
}

function describe(checks: readonly StepFinding[]): string {
  const marks = { ok: colors.green("ok     "), warning: colors.yellow("warning"), failed: colors.red("failed ") };
  const width = Math.max(...checks.map(({ check }) => check.length));
  const margin = " ".repeat(width + 11);
  const lines = checks.flatMap((finding) => {
    const [headline, ...moreLines] = plainText(finding.message).split("\n");
    const output = finding.output ? plainText(finding.output).split("\n") : [];
    const below = [
      ...moreLines,
      ...output.map((line) => colors.dim(`| ${line}`)),
      ...(finding.state === "ok" ? [] : [plainText(finding.action)]),
    ];
    const first = `${marks[finding.state]}  ${pad(plainText(finding.check), width)}  ${headline}`;
    return [first, ...below.map((line) => margin + line)];
  });
  return lines.join("\n");
}
