import type { RunReport } from "@laneway/api";
import type { Client } from "@laneway/client";
import { isFinished, Refusal, syncTask } from "@laneway/domain";
import type { ExitStatus } from "../exit-status.ts";
import { actAndFollow, type FollowOptions } from "../follow/follow-run.ts";

export default function sync(id: string, options: FollowOptions): Promise<ExitStatus> {
  return actAndFollow(options, async (client) => {
    const before = await client.run(id);
    if (isFinished(before.state)) return syncAfter(client, before);
    await client.sync(id);
    return before;
  });
}

/** A finished run never changes, so the merge is a run of its own, with the same agents and checks. */
async function syncAfter(client: Client, { id, repo, base, target, head }: RunReport): Promise<RunReport> {
  if (head === null) {
    const message = `Run ${id} never made its target, so there is nothing to merge into.`;
    throw new Refusal("conflict", { code: "run.wrong_state", message, action: "Name a run that has landed work." });
  }
  const { goal: _goal, sync: _sync, ...settings } = (await client.plan(id)).plan;
  const task = syncTask("sync-1", { base, target });
  return client.submit({ ...settings, repo, base, target, final_review: false, tasks: [task] });
}
