import type { TaskAccount } from "@laneway/domain";
import type { Forge, PullRequest } from "../forge.ts";
import { bodyWith, listsUnfinishedRun } from "./pull-request-body.ts";
import { defused } from "./quote.ts";
import type { RunAccount } from "./status-comment.ts";

/**
 * Opens or updates the one pull request from the target to base. Safe to repeat. Null while nothing has landed.
 * With `draft` it is never marked ready, and neither is one that a person has made a draft.
 */
export async function publishPullRequest(
  forge: Forge,
  run: RunAccount,
  tasks: readonly TaskAccount[],
  { draft }: { draft: boolean },
): Promise<PullRequest | null> {
  const pull = await forge.findPullRequest(run.target, run.base);
  const body = bodyWith(pull?.body ?? "", run, tasks);
  const isHeld = listsUnfinishedRun(body);
  if (pull === null) {
    if (!tasks.some(({ outcome }) => outcome === "landed")) return null;
    const title = defused(run.title ?? run.target, 200);
    return forge.createPullRequest({ head: run.target, base: run.base, title, body, draft: draft || isHeld });
  }

  // The state goes first: the old body is what says that this is Laneway's draft to release.
  const isReleased = !draft && listsUnfinishedRun(pull.body);
  const wanted = isHeld || (pull.draft && !isReleased);
  if (wanted !== pull.draft) await forge.setDraft(pull, wanted);
  if (body !== pull.body) await forge.editPullRequest(pull, body);
  return { ...pull, body, draft: wanted };
}
