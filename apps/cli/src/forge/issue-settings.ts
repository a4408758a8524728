import { existsSync } from "node:fs";
import type { Plan } from "@laneway/domain";
import { readPlan, readPlanSettings } from "@laneway/plan-file";
import { usageError } from "../failure.ts";
import { withFlags, type PlanFlags } from "../plan-flags.ts";
import { readPlanFile } from "../plan-source.ts";
import { repositoryOnForge } from "./open-forge.ts";

const STARTER_PLAN = "laneway.yaml";

export interface IssueSettings {
  repo: string;
  base: string | undefined;
  /** As a plan would have them. */
  document: Record<string, unknown>;
  /** A valid plan of these settings and the fields. */
  planWith(fields: object): { plan: Plan; document: Record<string, unknown> };
}

/** How to work on issues: the named plan's settings, or else the starter plan's, with the flags laid over them. */
export async function issueSettings(
  named: string | undefined,
  flags: PlanFlags,
  { toPreview, keepsTarget = false }: { toPreview: boolean; keepsTarget?: boolean },
): Promise<IssueSettings> {
  const file = named ?? STARTER_PLAN;
  const isThere = named !== undefined || existsSync(file);
  if (!isThere && flags.agent === undefined && !toPreview)
    throw usageError(`There is no ${STARTER_PLAN} here to take an agent from.`, "Name a plan file, or give --agent.");

  const adjust = (settings: Record<string, unknown>): unknown => {
    if (!keepsTarget) delete settings.target;
    // A preview starts no agent, so any will do.
    const agents = toPreview && !isThere && { agents: { build: { command: ["true"] } } };
    return withFlags({ ...agents, ...settings }, flags);
  };
  const bytes = isThere ? await readPlanFile(file) : Buffer.from("{}");
  const { plan, document } = readPlanSettings(bytes, isThere ? file : "the command line", adjust);
  const repo = await repositoryOnForge(file, plan.repo);
  return {
    repo,
    base: plan.base,
    document: { ...document, repo },
    planWith: (fields) =>
      readPlan(Buffer.from(JSON.stringify({ ...document, repo, ...fields })), { name: "the issues" }),
  };
}
