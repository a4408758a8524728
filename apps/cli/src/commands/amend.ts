import { isLocalRepo, normaliseRepo } from "@laneway/domain";
import type { ExitStatus } from "../exit-status.ts";
import { actAndFollow, type FollowOptions, onRun } from "../follow/follow-run.ts";
import { loadPlan } from "../plan-source.ts";
import { resolveRepository } from "../repository.ts";
import { isRemote } from "../session.ts";

export default async function amend(id: string, file: string, options: FollowOptions): Promise<ExitStatus> {
  const { plan, document } = await loadPlan(file);
  const amending = onRun(id, async (client) => {
    // A file that was saved from the run names its repository as the gateway knows it.
    const stored = (await client.run(id)).repo;
    const isAsStored = plan.repo === undefined || plan.repo === stored;
    // A run that needs the forge works on the checkout's origin, as any run on a remote gateway does.
    const remote = isRemote() || !isLocalRepo(stored);
    const repo = isAsStored ? plan.repo : normaliseRepo((await resolveRepository(file, plan.repo, { remote })).repo);
    await client.amend(id, { ...document, repo });
  });
  return actAndFollow(options, amending);
}
