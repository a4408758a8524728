import type { PublishAssignment, Success } from "@laneway/domain";
import { ForgeError, publishPullRequest, publishStatus, type Forge, type PullRequest } from "@laneway/forge";
import { headOfBase, note, obtainFromTarget, type LaneContext } from "@laneway/lane";
import { withForge } from "./with-forge.ts";

/** Makes the forge show the run as it stands. It looks before it writes, so it is safe to repeat. */
export function publish(lane: LaneContext<PublishAssignment>): Promise<Success> {
  return withForge(lane, async (forge) => {
    const { account, comments } = lane.assignment;
    // What the forge refuses for one issue, it may well allow for the others.
    const refusals: ForgeError[] = [];
    const putOff = (error: unknown): null => {
      if (!(error instanceof ForgeError) || error.isPassing) throw error;
      refusals.push(error);
      return null;
    };

    for (const task of comments) {
      const outcome = await publishStatus(forge, account, task).catch(putOff);
      note(lane, `issue #${task.issue}: ${outcome ?? "refused"}`);
    }
    const pull = await updatePullRequest(lane, forge).catch(putOff);
    if (refusals[0]) throw refusals[0];
    return { code: "published", pullRequest: pull?.url ?? null, pullNumber: pull?.number };
  });
}

async function updatePullRequest(lane: LaneContext<PublishAssignment>, forge: Forge): Promise<PullRequest | null> {
  const { account, pullRequest, settings, head } = lane.assignment;
  if (pullRequest === null || head === null) return null;
  const isMerged = async (): Promise<boolean> => {
    await obtainFromTarget(lane, head);
    return lane.mirror.isAncestor(head, await headOfBase(lane.mirror, account.base));
  };
  const draft = settings.pull_request === "draft";
  const pull = await publishPullRequest(forge, account, pullRequest, { draft, isMerged });
  if (pull) note(lane, `pull request: ${pull.url}${pull.draft ? " (draft)" : ""}`);
  return pull;
}
