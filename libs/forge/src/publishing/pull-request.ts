import type { PullRequestAccount, RunAccount } from "@laneway/domain";
import type { Forge, PullRequest } from "../forge.ts";
import { bodyWith, listsUnfinishedRun } from "./pull-request-body.ts";
import { defused } from "./quote.ts";

export interface PullRequestOptions {
  /** It is never marked ready. Neither is one that a person has made a draft, or one whose run was cancelled. */
  draft: boolean;
  /** Whether base holds the target already. */
  isMerged?: () => Promise<boolean>;
}

/** Opens or updates the one pull request from the target to base. Safe to repeat. Null while there is nothing to merge. */
export async function publishPullRequest(
  forge: Forge,
  run: RunAccount,
  account: PullRequestAccount,
  { draft, isMerged }: PullRequestOptions,
): Promise<PullRequest | null> {
  const pull = await forge.findPullRequest(run.target, run.base);
  const body = bodyWith(pull?.body ?? "", run, account);
  const isHeld = listsUnfinishedRun(body);
  const mayBeReady = !draft && account.stage !== "cancelled";
  if (pull === null) {
    if (!account.hasLanded || (await isMerged?.())) return null;
    const title = defused(run.title ?? run.target, 200);
    return forge.createPullRequest({ head: run.target, base: run.base, title, body, draft: isHeld || !mayBeReady });
  }

  // The state goes first: the old body is what says that this is Laneway's draft to release.
  const isReleased = mayBeReady && listsUnfinishedRun(pull.body);
  const wanted = isHeld || (pull.draft && !isReleased);
  if (wanted !== pull.draft) await forge.setDraft(pull, wanted);
  if (body !== pull.body) await forge.editPullRequest(pull, body);
  return { ...pull, body, draft: wanted };
}
