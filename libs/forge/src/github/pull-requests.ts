import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { ForgeError, refusalWords } from "../forge.ts";
import type { LineComment, PullRequests, PullStatus, Review } from "../pull-requests.ts";
import { ONCE, type GitHubApi } from "./octokit.ts";

interface WirePull {
  number: number;
  html_url: string;
  state: string;
  updated_at: string;
  merged_at: string | null;
  merge_commit_sha?: string | null;
  head: { sha: string };
  base: { ref: string };
}

interface MergeRequest {
  owner: string;
  repo: string;
  pull_number: number;
  sha: string;
  merge_method: "squash" | "merge" | "rebase";
}

const REVIEW_STATES: Record<string, Review["state"]> = {
  APPROVED: "approved",
  CHANGES_REQUESTED: "changes_requested",
  COMMENTED: "commented",
  DISMISSED: "dismissed",
};

/** In these, every rule is met. `unstable` has a red or pending status that no rule asks for. */
const MERGEABLE_STATES = ["clean", "has_hooks", "unstable"];
const WHY_NOT_MERGEABLE: Record<string, string> = {
  blocked: "A rule of the target, such as a required review or status, is not met.",
  behind: "The target's rules want the branch to be brought up to date.",
  dirty: "It conflicts with the target.",
  draft: "It is a draft.",
};

const mergeReplySchema = z.object({
  status: z.string(),
  details: z.object({ uuid: z.string().optional(), message: z.string().optional() }).optional(),
});
const MERGE_RESULT_AFTER_MS = 2000;

export class GitHubPullRequests implements PullRequests {
  constructor(private readonly api: GitHubApi) {}

  /** Oldest first, so that a new one changes only the last page, and the others are still answered with 304. */
  async open(): Promise<PullStatus[]> {
    const query = { ...this.api.pages, state: "open", direction: "asc" } as const;
    return (await this.api.client.paginate("GET /repos/{owner}/{repo}/pulls", query)).map(statusOf);
  }

  async get(pull_number: number): Promise<PullStatus> {
    return statusOf(await this.#read(pull_number));
  }

  async lastFrom(branch: string): Promise<PullStatus | null> {
    const { client, repo } = this.api;
    const query = { ...repo, state: "all", head: `${repo.owner}:${branch}`, direction: "desc" } as const;
    const [pull] = (await client.request("GET /repos/{owner}/{repo}/pulls", query)).data;
    return pull ? statusOf(pull) : null;
  }

  async reviews(pull_number: number): Promise<Review[]> {
    const { client, pages } = this.api;
    const query = { ...pages, pull_number };
    const reviews = await client.paginate("GET /repos/{owner}/{repo}/pulls/{pull_number}/reviews", query);
    if (reviews.length === 0) return [];
    // GitHub puts every comment on a line in a review, also a single one or a reply.
    const comments = await client.paginate("GET /repos/{owner}/{repo}/pulls/{pull_number}/comments", query);
    return reviews.flatMap(({ id, state, body, user, author_association }) => {
      const known = REVIEW_STATES[state];
      if (known === undefined) return [];
      const own = comments.filter((comment) => comment.pull_request_review_id === id).map(lineCommentOf);
      const author = user?.login ?? "ghost";
      return { id: Number(id), state: known, body, author, association: author_association, comments: own };
    });
  }

  async reply(pull_number: number, thread: string, body: string): Promise<void> {
    const reply = { ...this.api.repo, ...ONCE, pull_number, comment_id: Number(thread), body };
    await this.api.client.request(
      "POST /repos/{owner}/{repo}/pulls/{pull_number}/comments/{comment_id}/replies",
      reply,
    );
  }

  retarget(pull_number: number, base: string): Promise<void> {
    return this.#change(pull_number, { base });
  }

  close(pull_number: number): Promise<void> {
    return this.#change(pull_number, { state: "closed" });
  }

  /** GitHub is asked only once it says that the rules are met, which spares its limit on writes. */
  async merge(pull_number: number, sha: string): Promise<string | null> {
    const { mergeable_state: state } = await this.#read(pull_number);
    if (!MERGEABLE_STATES.includes(state)) return WHY_NOT_MERGEABLE[state] ?? "GitHub is still working that out.";
    const request = { ...this.api.repo, pull_number, sha, merge_method: await this.#mergeMethod() };
    return this.#mergeInBackground(request).catch((error: unknown) => {
      // An older Enterprise Server has only the plain merge, which knows no merge queue.
      if (!(error instanceof ForgeError) || error.status !== 404) return refusalWords([400, 409, 422])(error);
      return this.api.client
        .request("PUT /repos/{owner}/{repo}/pulls/{pull_number}/merge", { ...request, ...ONCE })
        .then(() => null, refusalWords([405, 409, 422]));
    });
  }

  /** This uses the target's merge queue if it has one, and bypasses no rule even for an admin. */
  async #mergeInBackground(request: MergeRequest): Promise<string | null> {
    const { client, repo } = this.api;
    const path = "/repos/{owner}/{repo}/pulls/{pull_number}/merge-async";
    const uuid = mergeReplySchema.parse((await client.request(`PUT ${path}`, { ...request, ...ONCE })).data).details
      ?.uuid;
    if (uuid === undefined) return null;
    await sleep(MERGE_RESULT_AFTER_MS);
    const reply = await client.request(`GET ${path}/{uuid}`, { ...repo, pull_number: request.pull_number, uuid });
    const { status, details } = mergeReplySchema.parse(reply.data);
    return status === "failed" ? (details?.message ?? "The merge failed.") : null;
  }

  /** A squash keeps a task one commit, as it is on any other target. */
  async #mergeMethod(): Promise<MergeRequest["merge_method"]> {
    const { data } = await this.api.client.request("GET /repos/{owner}/{repo}", this.api.repo);
    if (data.allow_squash_merge !== false) return "squash";
    return data.allow_merge_commit === false ? "rebase" : "merge";
  }

  async #read(pull_number: number): Promise<WirePull & { mergeable_state: string }> {
    const { client, repo } = this.api;
    return (await client.request("GET /repos/{owner}/{repo}/pulls/{pull_number}", { ...repo, pull_number })).data;
  }

  async #change(pull_number: number, change: { base: string } | { state: "closed" }): Promise<void> {
    const { client, repo } = this.api;
    await client.request("PATCH /repos/{owner}/{repo}/pulls/{pull_number}", { ...repo, pull_number, ...change });
  }
}

function statusOf({ number, html_url, state, head, base, ...pull }: WirePull): PullStatus {
  return {
    number,
    url: html_url,
    head: head.sha,
    base: base.ref,
    stamp: `${pull.updated_at} ${head.sha}`,
    isOpen: state === "open",
    // Until the merge, this names a trial merge.
    mergedAs: pull.merged_at === null ? null : (pull.merge_commit_sha ?? head.sha),
  };
}

interface WireLineComment {
  id: number | bigint;
  in_reply_to_id?: number;
  body: string;
  path: string;
  line?: number | null;
  original_line?: number | null;
}

/** Only GraphQL knows whether a thread is resolved. */
function lineCommentOf({ id, in_reply_to_id, body, path, line, original_line }: WireLineComment): LineComment {
  const thread = String(in_reply_to_id ?? id);
  return { id: Number(id), body, path, line: line ?? original_line ?? null, thread, isResolved: false };
}
