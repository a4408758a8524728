import { z } from "zod";
import { RECENT_PULL_REQUESTS, refusalWords } from "../forge.ts";
import type { LineComment, PullRequests, PullStatus, Review } from "../pull-requests.ts";
import type { GiteaApi } from "./api.ts";
import { anything, lineCommentReply, pullReply, repositoryReply, reviewReply } from "./replies.ts";

type WireReview = z.infer<typeof reviewReply>;

const REVIEW_STATES: Record<string, Review["state"]> = {
  APPROVED: "approved",
  REQUEST_CHANGES: "changes_requested",
  COMMENT: "commented",
};

/** Gitea has no ids for threads. Comments on one line of one file are shown as one. */
const threadSchema = z.object({ path: z.string(), new_position: z.number(), old_position: z.number() });

export class GiteaPullRequests implements PullRequests {
  /** `repo` is the repository's path in the API. */
  constructor(
    private readonly api: GiteaApi,
    private readonly repo: string,
  ) {}

  async open(): Promise<PullStatus[]> {
    return (await this.api.list(pullReply, `${this.repo}/pulls`, { state: "open" })).map(statusOf);
  }

  async get(pull: number): Promise<PullStatus> {
    return statusOf(await this.api.get(pullReply, `${this.repo}/pulls/${pull}`));
  }

  /** Gitea cannot filter by the head, and lists the newest first. */
  async lastFrom(branch: string): Promise<PullStatus | null> {
    const recent = await this.api.list(pullReply, `${this.repo}/pulls`, { state: "all" }, RECENT_PULL_REQUESTS);
    const pull = recent.find(({ head, base }) => head.label === branch && head.repo_id === base.repo_id);
    return pull ? statusOf(pull) : null;
  }

  async reviews(pull: number): Promise<Review[]> {
    const path = `${this.repo}/pulls/${pull}/reviews`;
    const all = await this.api.list(reviewReply, path);
    const reviews: Review[] = [];
    for (const review of all) {
      const { id, body, user, comments_count } = review;
      const state = stateOf(review, all);
      if (state === undefined) continue;
      const comments =
        comments_count > 0 ? await this.api.get(z.array(lineCommentReply), `${path}/${id}/comments`) : [];
      const author = user?.login ?? "ghost";
      reviews.push({ id, state, body, author, association: null, comments: comments.map(lineCommentOf) });
    }
    return reviews;
  }

  async reply(pull: number, thread: string, body: string): Promise<void> {
    const comments = [{ ...threadSchema.parse(JSON.parse(thread)), body }];
    await this.api.send(anything, "POST", `${this.repo}/pulls/${pull}/reviews`, { event: "COMMENT", comments });
  }

  async retarget(pull: number, base: string): Promise<void> {
    await this.api.send(anything, "PATCH", `${this.repo}/pulls/${pull}`, { base });
  }

  async close(pull: number): Promise<void> {
    await this.api.send(anything, "PATCH", `${this.repo}/pulls/${pull}`, { state: "closed" });
  }

  /** Without `force_merge`, Gitea holds even an admin to the rules. */
  async merge(pull: number, head: string): Promise<string | null> {
    const { default_merge_style: style } = await this.api.get(repositoryReply, this.repo);
    return this.api
      .send(anything, "POST", `${this.repo}/pulls/${pull}/merge`, { Do: style || "merge", head_commit_id: head })
      .then(() => null, refusalWords([405, 409]));
  }
}

function statusOf({ number, html_url, state, head, base, ...pull }: z.infer<typeof pullReply>): PullStatus {
  return {
    number,
    url: html_url,
    head: head.sha,
    base: base.label,
    stamp: `${pull.updated_at} ${head.sha}`,
    isOpen: state === "open",
    mergedAs: pull.merged ? pull.merge_commit_sha || head.sha : null,
  };
}

/** Gitea also marks a review as dismissed when its author approves or asks for changes again, which takes nothing back. */
function stateOf(review: WireReview, all: readonly WireReview[]): Review["state"] | undefined {
  const isFollowed = all
    .slice(all.indexOf(review) + 1)
    .some(({ user, state }) => user?.id === review.user?.id && ["APPROVED", "REQUEST_CHANGES"].includes(state));
  return review.dismissed && !isFollowed ? "dismissed" : REVIEW_STATES[review.state];
}

function lineCommentOf({ id, body, path, ...comment }: z.infer<typeof lineCommentReply>): LineComment {
  const { position, original_position, resolver } = comment;
  const thread = JSON.stringify({ path, new_position: position, old_position: original_position });
  return { id, body, path, line: position || original_position || null, thread, isResolved: resolver !== null };
}
