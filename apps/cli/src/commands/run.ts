import { normaliseRepo } from "@laneway/domain";
import { requireAgents } from "../doctor/check-agents.ts";
import type { ExitStatus } from "../exit-status.ts";
import { actAndFollow, type FollowOptions } from "../follow/follow-run.ts";
import { loadPlan, planFromFlags } from "../plan-source.ts";
import { resolveRepository, uncommittedPaths } from "../repository.ts";
import { isRemote } from "../session.ts";
import { someOf } from "../terminal/layout.ts";
import { warn } from "../terminal/output.ts";
import type { PlanFlags } from "../plan-flags.ts";

export default async function run(named: string | undefined, options: FollowOptions & PlanFlags): Promise<ExitStatus> {
  const { plan, document } = named === undefined ? planFromFlags(options) : await loadPlan(named, options);
  // A plan without a file is as if it lay in the current folder.
  const file = named ?? "laneway.yaml";
  const { repo, folder } = await resolveRepository(file, plan.repo, { remote: isRemote() });
  if (!isRemote()) requireAgents(plan);
  const unseen = folder ? await uncommittedPaths(folder, file) : [];
  if (unseen.length > 0) warn(`Agents start from commits, and will not see your changes to ${someOf(unseen, 3)}.`);
  const submission = { ...document, repo: normaliseRepo(repo) };
  return actAndFollow(options, (client) => client.submit(submission));
}
