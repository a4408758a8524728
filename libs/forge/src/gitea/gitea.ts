import type { ForgeRight } from "@laneway/domain";
import { z } from "zod";
import type { ForgeAddress } from "../address.ts";
import type {
  Authored,
  CiStatus,
  Comment,
  Forge,
  Issue,
  MergedChange,
  NewPullRequest,
  PullRequest,
  Related,
} from "../forge.ts";
import { RECENT_PULL_REQUESTS, when } from "../forge.ts";
import { GiteaApi } from "./api.ts";
import { GiteaPullRequests } from "./pull-requests.ts";
import {
  anything,
  branchReply,
  commentReply,
  issueReply,
  pullReply,
  repositoryReply,
  statusReply,
  userReply,
} from "./replies.ts";

/** Gitea knows a draft by its title. */
const DRAFT = /^(WIP:|\[WIP\])\s*/i;
const CI_STATES: Record<string, CiStatus["state"]> = {
  success: "green",
  skipped: "skipped",
  failure: "red",
  error: "red",
  warning: "red",
};
/** Gitea's own runners report a job that was cancelled as a failure with these words. */
const CANCELLED = "Has been cancelled";
/** Where such a job's status leads. */
const JOB_PAGE = /\/actions\/runs\/\d+\/jobs\/\d+$/;

const inPath = (name: string): string => name.split("/").map(encodeURIComponent).join("/");
const same = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();

export class Gitea implements Forge {
  readonly pulls: GiteaPullRequests;
  readonly #api: GiteaApi;
  readonly #webAddress: string;
  readonly #owner: string;
  readonly #repo: string;
  readonly #insiders = new Map<string, boolean>();
  #account: string | undefined;
  #repository: z.infer<typeof repositoryReply> | undefined;

  constructor(address: ForgeAddress, signal: AbortSignal) {
    this.#api = new GiteaApi(address, signal);
    this.#owner = address.owner;
    this.#repo = inPath(`/repos/${address.owner}/${address.repo}`);
    this.#webAddress = address.api.replace(/\/api\/v1$/, inPath(`/${address.owner}/${address.repo}`));
    this.pulls = new GiteaPullRequests(this.#api, this.#repo);
  }

  async account(): Promise<string> {
    return (this.#account ??= (await this.#api.get(userReply, "/user")).login);
  }

  /** Gitea checks a token's scope before a request's content, and refuses an empty title with 422. */
  async lacks(right: ForgeRight): Promise<string | null> {
    const { permissions } = await this.#about();
    if (right === "ci" || right === "drafts") return null;
    // It takes a scope to read one's own name, by which Laneway knows its comments.
    if (!(await this.account().catch(when([403], null)))) return "the scope read:user";
    if (right === "merges") return permissions?.push ? null : "write access to the repository";
    const [path, scope] = right === "issues" ? ["issues", "write:issue"] : ["pulls", "write:repository"];
    return this.#api
      .send(anything, "POST", `${this.#repo}/${path}`, { title: "" })
      .then(() => null, when([404, 422], null))
      .catch(when([403], `the scope ${scope}`));
  }

  async defaultBranch(): Promise<string> {
    return (await this.#about()).default_branch;
  }

  issue(number: number): Promise<Issue | null> {
    return this.#api.get(issueReply, `${this.#repo}/issues/${number}`).then(issueOf, when([404], null));
  }

  /** Gitea drops a label or a milestone that it does not know from the query, so the answer is filtered again. */
  async openIssues({ labels, milestone }: Parameters<Forge["openIssues"]>[0]): Promise<Issue[]> {
    const query = { state: "open", type: "issues", labels: labels.join(",") || undefined, milestones: milestone };
    return (await this.#api.list(issueReply, `${this.#repo}/issues`, query))
      .map(issueOf)
      .filter((issue) => labels.every((wanted) => issue.labels.some((label) => same(label, wanted))))
      .filter((issue) => milestone === undefined || same(issue.milestone ?? "", milestone));
  }

  /** An outsider's token sees no private member of the organisation, but does see who may be assigned. */
  async isByInsider({ author }: Authored): Promise<boolean> {
    const holds = (list: string): Promise<boolean> =>
      this.#api.get(anything, `${list}/${encodeURIComponent(author)}`).then(() => true, when([403, 404, 422], false));
    const isInsider =
      this.#insiders.get(author) ??
      (same(author, this.#owner) ||
        (await holds(`${this.#repo}/collaborators`)) ||
        (await holds(`/orgs/${inPath(this.#owner)}/members`)) ||
        (await this.#api.list(userReply, `${this.#repo}/assignees`)).some(({ login }) => same(login, author)));
    this.#insiders.set(author, isInsider);
    return isInsider;
  }

  /** A repository that has dependencies switched off answers 404. */
  async blockers(issue: number): Promise<Related[]> {
    const { id } = await this.#about();
    const found = await this.#api.list(issueReply, `${this.#repo}/issues/${issue}/dependencies`).catch(when([404], []));
    return found.map(({ number, state, repository }) => ({
      number,
      open: state !== "closed",
      foreignRepo: repository?.id === id ? null : (repository?.full_name ?? "a hidden repository"),
    }));
  }

  /** Gitea has none. */
  subIssues(): Promise<Related[]> {
    return Promise.resolve([]);
  }

  async closeIssue(issue: number): Promise<void> {
    await this.#api.send(anything, "PATCH", `${this.#repo}/issues/${issue}`, { state: "closed" });
  }

  async comments(issue: number): Promise<Comment[]> {
    const comments = await this.#api.list(commentReply, `${this.#repo}/issues/${issue}/comments`);
    return comments.map((comment) => ({ id: comment.id, body: comment.body, ...authorOf(comment) }));
  }

  async addComment(issue: number, body: string): Promise<void> {
    await this.#api.send(anything, "POST", `${this.#repo}/issues/${issue}/comments`, { body });
  }

  async editComment(id: number, body: string): Promise<void> {
    await this.#api.send(anything, "PATCH", `${this.#repo}/issues/comments/${id}`, { body });
  }

  async findPullRequest(head: string, base: string): Promise<PullRequest | null> {
    const pull = (await this.#api.list(pullReply, `${this.#repo}/pulls`, { state: "open" })).find(
      (each) => each.head.label === head && each.base.label === base && each.head.repo_id === each.base.repo_id,
    );
    return pull ? pullOf(pull) : null;
  }

  async openPullRequestsFrom(prefix: string): Promise<PullRequest[]> {
    const open = await this.#api.list(pullReply, `${this.#repo}/pulls`, { state: "open" });
    return open.filter(({ head, base }) => head.label.startsWith(prefix) && head.repo_id === base.repo_id).map(pullOf);
  }

  async createPullRequest({ draft, title, ...rest }: NewPullRequest): Promise<PullRequest> {
    const pull = { ...rest, title: titled(title, draft) };
    return pullOf(await this.#api.send(pullReply, "POST", `${this.#repo}/pulls`, pull));
  }

  async editPullRequest({ number }: PullRequest, body: string): Promise<void> {
    await this.#api.send(anything, "PATCH", `${this.#repo}/pulls/${number}`, { body });
  }

  async setDraft({ number, title }: PullRequest, draft: boolean): Promise<void> {
    await this.#api.send(anything, "PATCH", `${this.#repo}/pulls/${number}`, { title: titled(title, draft) });
  }

  async mergedChanges(): Promise<MergedChange[]> {
    const query = { state: "closed", sort: "recentupdate" };
    const pulls = await this.#api.list(pullReply, `${this.#repo}/pulls`, query, RECENT_PULL_REQUESTS);
    return pulls
      .filter(({ merged }) => merged)
      .map(({ number, title, body }) => ({ number, text: `${title}\n${body}` }));
  }

  async wasRemoved(path: string, branch: string): Promise<boolean> {
    const exists = await this.#api
      .get(anything, `${this.#repo}/contents/${inPath(path)}`, { ref: branch })
      .then(() => true, when([404], false));
    if (exists) return false;
    const query = { path, sha: branch, limit: 1, stat: "false", files: "false" };
    return (await this.#api.get(z.array(anything), `${this.#repo}/commits`, query).catch(when([404], []))).length > 0;
  }

  async requiredStatuses(branch: string): Promise<string[]> {
    const protection = await this.#api.get(branchReply, `${this.#repo}/branches/${inPath(branch)}`);
    return protection.enable_status_check ? (protection.status_check_contexts ?? []) : [];
  }

  async statuses(commit: string): Promise<CiStatus[]> {
    const posted = await this.#api.list(statusReply, `${this.#repo}/commits/${commit}/statuses`);
    const newest = new Map(posted.toSorted((a, b) => a.id - b.id).map((status) => [status.context, status]));
    return [...newest.values()].map(({ context, status, description, target_url }) => ({
      name: context,
      state: description === CANCELLED ? "undecided" : (CI_STATES[status] ?? "pending"),
      detail: `${description} ${target_url}`.trim(),
      job: JOB_PAGE.exec(target_url)?.[0],
    }));
  }

  /** The API wants a job's id, which only the repository's owner can look up. Its page is open if the repository is. */
  jobLog(job: string): Promise<string | null> {
    return this.#api.log(`${this.#webAddress}${job}/logs`);
  }

  async #about(): Promise<z.infer<typeof repositoryReply>> {
    return (this.#repository ??= await this.#api.get(repositoryReply, this.#repo));
  }
}

function titled(title: string, draft: boolean): string {
  return `${draft ? "WIP: " : ""}${title.replace(DRAFT, "")}`;
}

/** What has been migrated is filed under whoever migrated it, who did not write it. */
function authorOf({ original_author, user }: z.infer<typeof commentReply>): Authored {
  return { author: original_author ? `${original_author} (migrated)` : (user?.login ?? "ghost"), association: null };
}

function issueOf(issue: z.infer<typeof issueReply>): Issue {
  return {
    number: issue.number,
    title: issue.title,
    body: issue.body,
    open: issue.state === "open",
    isPullRequest: Boolean(issue.pull_request),
    ...authorOf(issue),
    labels: (issue.labels ?? []).map(({ name }) => name),
    milestone: issue.milestone?.title ?? null,
  };
}

function pullOf({ number, html_url, title, body }: z.infer<typeof pullReply>): PullRequest {
  return { number, url: html_url, title, body, draft: DRAFT.test(title) };
}
