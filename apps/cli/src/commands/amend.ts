import type { ExitStatus } from "../exit-status.ts";
import { actAndFollow, type FollowOptions, onRun } from "../follow/follow-run.ts";
import { loadPlan } from "../plan-source.ts";
import { repoForGateway } from "../repo-for-gateway.ts";

export default async function amend(id: string, file: string, options: FollowOptions): Promise<ExitStatus> {
  const { plan, document } = await loadPlan(file);
  const amending = onRun(id, async (client) => {
    // A file that was saved from the run names its repository as the gateway knows it.
    const isAsStored = plan.repo === undefined || plan.repo === (await client.run(id)).repo;
    await client.amend(id, isAsStored ? document : { ...document, repo: await repoForGateway(plan.repo, file) });
  });
  return actAndFollow(options, amending);
}
