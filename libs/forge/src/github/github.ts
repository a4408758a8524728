import type { ForgeRight } from "@laneway/domain";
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
import { connect, graphql, ONCE, type GitHubApi } from "./octokit.ts";
import { GitHubPullRequests } from "./pull-requests.ts";
import { missingPermission } from "./rights.ts";
import { readJobLog, readStatuses } from "./statuses.ts";

interface WireIssue {
  number: number;
  title: string;
  body?: string | null;
  state: string;
  pull_request?: unknown;
  user: { login: string } | null;
  author_association?: string;
  labels: (string | { name?: string })[];
  milestone: { title: string } | null;
  repository_url: string;
}

interface WirePull {
  number: number;
  html_url: string;
  title: string;
  body: string | null;
  draft?: boolean;
}

const INSIDERS = ["OWNER", "MEMBER", "COLLABORATOR"];

export class GitHub implements Forge {
  readonly pulls: GitHubPullRequests;
  readonly #api: GitHubApi;
  readonly #client: GitHubApi["client"];
  readonly #repo: GitHubApi["repo"];
  readonly #pages: GitHubApi["pages"];
  readonly #insiders = new Map<string, boolean>();
  #account: string | undefined;

  constructor(address: ForgeAddress, signal: AbortSignal) {
    this.#api = connect(address, signal);
    this.#client = this.#api.client;
    this.#repo = this.#api.repo;
    this.#pages = this.#api.pages;
    this.pulls = new GitHubPullRequests(this.#api);
  }

  /** The token of an app, such as that of Actions, has no user. Only GraphQL tells the name of its bot. */
  async account(): Promise<string> {
    this.#account ??= (await this.#client.request("GET /user").catch(when([403], null)))?.data.login;
    this.#account ??= (
      await graphql<{ viewer: { login: string } }>(this.#api, "viewer", "{ viewer { login } }")
    ).viewer.login;
    return this.#account;
  }

  async lacks(right: ForgeRight): Promise<string | null> {
    return missingPermission(this.#api, right, await this.defaultBranch());
  }

  async defaultBranch(): Promise<string> {
    return (await this.#client.request("GET /repos/{owner}/{repo}", this.#repo)).data.default_branch;
  }

  async issue(issue_number: number): Promise<Issue | null> {
    const reply = await this.#client
      .request("GET /repos/{owner}/{repo}/issues/{issue_number}", { ...this.#repo, issue_number })
      .catch(when([404, 410], null));
    // A transferred issue redirects to its new number, in another repository.
    return reply && (await this.#foreignRepo(reply.data)) === null ? issueOf(reply.data) : null;
  }

  async openIssues(filter: Parameters<Forge["openIssues"]>[0]): Promise<Issue[]> {
    const milestones = filter.milestone
      ? await this.#client.paginate("GET /repos/{owner}/{repo}/milestones", { ...this.#pages, state: "all" })
      : [];
    const milestone = milestones.find(({ title }) => title.toLowerCase() === filter.milestone?.toLowerCase());
    if (filter.milestone && !milestone) return [];
    const found = await this.#client.paginate("GET /repos/{owner}/{repo}/issues", {
      ...this.#pages,
      state: "open",
      ...(filter.labels.length > 0 && { labels: filter.labels.join(",") }),
      ...(milestone && { milestone: String(milestone.number) }),
    });
    return found.map(issueOf).filter(({ isPullRequest }) => !isPullRequest);
  }

  /** Someone whose membership of the organisation is private has the association of a stranger. */
  async isByInsider({ author, association }: Authored): Promise<boolean> {
    if (INSIDERS.includes(association ?? "")) return true;
    const isInsider = this.#insiders.get(author) ?? (await this.#hasRole(author));
    this.#insiders.set(author, isInsider);
    return isInsider;
  }

  blockers(issue_number: number): Promise<Related[]> {
    const route = "GET /repos/{owner}/{repo}/issues/{issue_number}/dependencies/blocked_by";
    return this.#related(this.#client.paginate(route, { ...this.#pages, issue_number }));
  }

  subIssues(issue_number: number): Promise<Related[]> {
    const route = "GET /repos/{owner}/{repo}/issues/{issue_number}/sub_issues";
    return this.#related(this.#client.paginate(route, { ...this.#pages, issue_number }));
  }

  async closeIssue(issue_number: number): Promise<void> {
    const change = { ...this.#repo, issue_number, state: "closed", state_reason: "completed" } as const;
    await this.#client.request("PATCH /repos/{owner}/{repo}/issues/{issue_number}", change);
  }

  async comments(issue_number: number): Promise<Comment[]> {
    const route = "GET /repos/{owner}/{repo}/issues/{issue_number}/comments";
    const comments = await this.#client.paginate(route, { ...this.#pages, issue_number });
    return comments.map(({ id, body = "", user, author_association = null }) => ({
      id: Number(id),
      body,
      author: user?.login ?? "ghost",
      association: author_association,
    }));
  }

  async addComment(issue_number: number, body: string): Promise<void> {
    const comment = { ...this.#repo, ...ONCE, issue_number, body };
    await this.#client.request("POST /repos/{owner}/{repo}/issues/{issue_number}/comments", comment);
  }

  async editComment(comment_id: number, body: string): Promise<void> {
    const comment = { ...this.#repo, comment_id, body };
    await this.#client.request("PATCH /repos/{owner}/{repo}/issues/comments/{comment_id}", comment);
  }

  async findPullRequest(head: string, base: string): Promise<PullRequest | null> {
    const query = { ...this.#repo, state: "open", head: `${this.#repo.owner}:${head}`, base } as const;
    const [pull] = (await this.#client.request("GET /repos/{owner}/{repo}/pulls", query)).data;
    return pull ? pullOf(pull) : null;
  }

  /** A label is the owner of the branch's repository and then its name, so a stranger's fork does not match. */
  async openPullRequestsFrom(prefix: string): Promise<PullRequest[]> {
    const query = { ...this.#pages, state: "open", direction: "asc" } as const;
    const open = await this.#client.paginate("GET /repos/{owner}/{repo}/pulls", query);
    const start = `${this.#repo.owner}:${prefix}`.toLowerCase();
    return open.filter(({ head }) => head.label?.toLowerCase().startsWith(start)).map(pullOf);
  }

  async createPullRequest(wanted: NewPullRequest): Promise<PullRequest> {
    const pull = { ...this.#repo, ...ONCE, ...wanted };
    return pullOf((await this.#client.request("POST /repos/{owner}/{repo}/pulls", pull)).data);
  }

  async editPullRequest({ number: pull_number }: PullRequest, body: string): Promise<void> {
    await this.#client.request("PATCH /repos/{owner}/{repo}/pulls/{pull_number}", { ...this.#repo, pull_number, body });
  }

  /** The REST API cannot do this. */
  async setDraft({ number: pull_number }: PullRequest, draft: boolean): Promise<void> {
    const route = "GET /repos/{owner}/{repo}/pulls/{pull_number}";
    const { node_id: id } = (await this.#client.request(route, { ...this.#repo, pull_number })).data;
    const mutation = draft ? "convertPullRequestToDraft" : "markPullRequestReadyForReview";
    const query = `mutation($id: ID!) { ${mutation}(input: {pullRequestId: $id}) { clientMutationId } }`;
    await graphql(this.#api, mutation, query, { id });
  }

  async mergedChanges(): Promise<MergedChange[]> {
    const query = { ...this.#pages, state: "closed", sort: "updated", direction: "desc" } as const;
    let seen = 0;
    const pulls = await this.#client.paginate("GET /repos/{owner}/{repo}/pulls", query, ({ data }, stop) => {
      seen += data.length;
      if (seen >= RECENT_PULL_REQUESTS) stop();
      return data;
    });
    return pulls
      .filter((pull) => pull.merged_at)
      .map(({ number, title, body }) => ({ number, text: `${title}\n${body ?? ""}` }));
  }

  async wasRemoved(path: string, branch: string): Promise<boolean> {
    const exists = await this.#client
      .request("GET /repos/{owner}/{repo}/contents/{path}", { ...this.#repo, path, ref: branch })
      .then(() => true, when([404], false));
    if (exists) return false;
    const query = { ...this.#repo, path, sha: branch, per_page: 1 };
    return (await this.#client.request("GET /repos/{owner}/{repo}/commits", query)).data.length > 0;
  }

  /** From classic protection, and from rulesets, which a private repository on a free plan is refused. */
  async requiredStatuses(branch: string): Promise<string[]> {
    const { data } = await this.#client.request("GET /repos/{owner}/{repo}/branches/{branch}", {
      ...this.#repo,
      branch,
    });
    const rules = await this.#client
      .paginate("GET /repos/{owner}/{repo}/rules/branches/{branch}", { ...this.#pages, branch })
      .catch(when([403, 404], []));
    const ruled = rules.flatMap((rule) =>
      rule.type === "required_status_checks" ? (rule.parameters?.required_status_checks ?? []) : [],
    );
    return [...(data.protection.required_status_checks?.contexts ?? []), ...ruled.map(({ context }) => context)];
  }

  statuses(commit: string): Promise<CiStatus[]> {
    return readStatuses(this.#api, commit);
  }

  jobLog(job: string): Promise<string | null> {
    return readJobLog(this.#api, job);
  }

  /** Everyone may read a public repository, so that alone is no role. */
  async #hasRole(username: string): Promise<boolean> {
    const reply = await this.#client
      .request("GET /repos/{owner}/{repo}/collaborators/{username}/permission", { ...this.#repo, username })
      .catch(when([403, 404], null));
    return reply !== null && (["admin", "write"].includes(reply.data.permission) || reply.data.role_name === "triage");
  }

  /** Enterprise Server before 3.19 has neither relation, and answers 404. */
  async #related(listing: Promise<WireIssue[]>): Promise<Related[]> {
    const related: Related[] = [];
    for (const issue of await listing.catch(when([404], [])))
      related.push({ number: issue.number, open: issue.state === "open", foreignRepo: await this.#foreignRepo(issue) });
    return related;
  }

  async #foreignRepo({ repository_url }: WireIssue): Promise<string | null> {
    const name = repository_url.split("/").slice(-2).join("/");
    if (name.toLowerCase() === `${this.#repo.owner}/${this.#repo.repo}`.toLowerCase()) return null;
    // A clone's origin may still have the name from before a rename.
    return name === (await this.#client.request("GET /repos/{owner}/{repo}", this.#repo)).data.full_name ? null : name;
  }
}

function issueOf(issue: WireIssue): Issue {
  return {
    number: issue.number,
    title: issue.title,
    body: issue.body ?? "",
    open: issue.state === "open",
    isPullRequest: Boolean(issue.pull_request),
    author: issue.user?.login ?? "ghost",
    association: issue.author_association ?? null,
    labels: issue.labels.map((label) => (typeof label === "string" ? label : (label.name ?? ""))),
    milestone: issue.milestone?.title ?? null,
  };
}

function pullOf({ number, html_url, title, body, draft = false }: WirePull): PullRequest {
  return { number, url: html_url, title, body: body ?? "", draft };
}
