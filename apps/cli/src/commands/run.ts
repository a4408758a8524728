import { normaliseRepo } from "@laneway/domain";
import { requireAgents } from "../doctor/check-agents.ts";
import type { ExitStatus } from "../exit-status.ts";
import { usageError } from "../failure.ts";
import { actAndFollow } from "../follow/follow-run.ts";
import { queryOf, type IssueFlags } from "../forge/issue-flags.ts";
import { type GoalOptions, runGoal } from "../goal/run-goal.ts";
import { loadPlan, planFromFlags } from "../plan-source.ts";
import { repositoryOfPlan, uncommittedPaths } from "../repository.ts";
import { isRemote } from "../session.ts";
import { someOf } from "../terminal/layout.ts";
import { warn } from "../terminal/output.ts";

export default async function run(named: string | undefined, options: GoalOptions & IssueFlags): Promise<ExitStatus> {
  const query = queryOf(options);
  if (query) return (await import("../forge/run-issues.ts")).runIssues(named, query, options);
  // A plan without a file is as if it lay in the current folder.
  const { plan, document, file } =
    named === undefined ? { ...planFromFlags(options), file: "laneway.yaml" } : await loadPlan(named, options);
  const { repo, folder } = await repositoryOfPlan(file, plan, { remote: isRemote() });
  if (!isRemote()) requireAgents(plan);
  const unseen = folder ? await uncommittedPaths(folder, file) : [];
  if (unseen.length > 0) warn(`Agents start from commits, and will not see your changes to ${someOf(unseen, 3)}.`);
  const submission = { ...document, repo: normaliseRepo(repo) };
  if (plan.tasks.length === 0) return runGoal(submission, options);
  if (options.save !== undefined) throw usageError(`${file} has tasks already.`, "--save is for a goal without tasks.");
  return actAndFollow(options, (client) => client.submit(submission));
}
