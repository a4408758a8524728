import { existsSync } from "node:fs";
import { agentChoiceSchema, defaultAgentOf, isLocalRepo, loosen, type AgentChoice } from "@laneway/domain";
import { parseDocument } from "yaml";
import { EXIT, type ExitStatus } from "../exit-status.ts";
import { usageError } from "../failure.ts";
import { loadPlan } from "../plan-source.ts";
import { repoForGateway } from "../repo-for-gateway.ts";
import { git } from "../repository.ts";
import { isRemote, withSession } from "../session.ts";
import { note, type OutputOptions, printResult } from "../terminal/output.ts";

const STARTER_PLAN = "laneway.yaml";

interface AskOptions extends OutputOptions {
  agent?: string;
  repo?: string;
  base?: string;
  context?: string;
  pool?: string;
  timeout?: string;
}

export default async function ask(questions: string[], options: AskOptions): Promise<ExitStatus> {
  const { context, pool, timeout } = options;
  const agent = await agentOf(options.agent);
  const repo = await repoForGateway(options.repo);
  const base = options.base && (await commitOf(repo, options.base));
  return withSession(async ({ client }) => {
    const run = await client.ask({ repo, base, questions, agent, context, pool, timeout });
    printResult(options, run, () => run.id);
    note(`Get the answers with: laneway collect ${run.id} --wait 10m`);
    return EXIT.done;
  });
}

async function agentOf(written: string | undefined): Promise<AgentChoice> {
  const howTo = "Give --agent as in a plan: a name such as claude, or '{command: [PROGRAM, ARGUMENT]}'.";
  if (written === undefined) {
    if (existsSync(STARTER_PLAN)) return defaultAgentOf((await loadPlan(STARTER_PLAN)).plan);
    throw usageError(`There is no ${STARTER_PLAN} here to take an agent from.`, howTo);
  }
  const document = parseDocument(written);
  const agent =
    document.errors.length === 0 && agentChoiceSchema.safeParse(loosen(agentChoiceSchema, document.toJS())).data;
  if (agent) return agent;
  throw usageError(`${JSON.stringify(written)} is not an agent.`, howTo);
}

/** In a repository on this machine, any revision will do, such as HEAD or a short id. Workers judge the rest. */
async function commitOf(repo: string, base: string): Promise<string> {
  if (isRemote() || !isLocalRepo(repo)) return base;
  return git(repo, "rev-parse", "--verify", "--end-of-options", `${base}^{commit}`).catch(() => {
    throw usageError(`${repo} has no commit ${JSON.stringify(base)}.`, "Give --base a branch, a tag or a commit.");
  });
}
