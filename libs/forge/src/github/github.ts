import { messageOf } from "@laneway/runtime";
import type { ForgeAddress } from "../address.ts";
import type { CiStatus, Comment, Forge, Issue, MergedChange, NewPullRequest, PullRequest, Related } from "../forge.ts";
import { ForgeError, RECENT_PULL_REQUESTS, when } from "../forge.ts";
import { connect, type GitHubClient } from "./octokit.ts";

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
const CI_STATES: Record<string, CiStatus["state"]> = { success: "green", neutral: "skipped", skipped: "skipped" };
/** What was made may have lost only its reply, so the caller looks before it tries again. */
const ONCE = { request: { retries: 0 } };

export class GitHub implements Forge {
  readonly #client: GitHubClient;
  readonly #repo: { owner: string; repo: string };
  readonly #pages: { owner: string; repo: string; per_page: number };
  #login: string | null | undefined;

  constructor(address: ForgeAddress, signal: AbortSignal) {
    this.#client = connect(address, signal);
    this.#repo = { owner: address.owner, repo: address.repo };
    this.#pages = { ...this.#repo, per_page: 100 };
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

  isByInsider({ association }: Issue): Promise<boolean> {
    return Promise.resolve(INSIDERS.includes(association ?? ""));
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

  async ownComments(issue_number: number): Promise<Comment[]> {
    // An app's token has no user. It writes as a bot, which no passer-by can.
    if (this.#login === undefined)
      this.#login = await this.#client.request("GET /user").then(({ data }) => data.login, when([403], null));
    const route = "GET /repos/{owner}/{repo}/issues/{issue_number}/comments";
    return (await this.#client.paginate(route, { ...this.#pages, issue_number }))
      .filter(({ user }) => (this.#login === null ? user?.type === "Bot" : user?.login === this.#login))
      .map(({ id, body = "" }) => ({ id: Number(id), body }));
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
    await this.#client
      .graphql(`mutation($id: ID!) { ${mutation}(input: {pullRequestId: $id}) { clientMutationId } }`, { id })
      .catch((error: unknown) => {
        throw error instanceof ForgeError ? error : new ForgeError(200, mutation, messageOf(error));
      });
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

  /** GitHub has two kinds: commit statuses, and the check runs that Actions makes. */
  async statuses(ref: string): Promise<CiStatus[]> {
    const query = { ...this.#pages, ref };
    const posted = await this.#client.paginate("GET /repos/{owner}/{repo}/commits/{ref}/statuses", query);
    const runs = await this.#client.paginate("GET /repos/{owner}/{repo}/commits/{ref}/check-runs", query);
    const newest = new Map(posted.toReversed().map((status) => [status.context, status]));
    return [
      ...[...newest.values()].map(({ context, state, description, target_url }): CiStatus => ({
        name: context,
        state: state === "success" ? "green" : state === "failure" || state === "error" ? "red" : "pending",
        detail: [description, target_url].filter(Boolean).join(" "),
      })),
      ...runs.map(({ name, conclusion, output, html_url }): CiStatus => ({
        name,
        state: conclusion === null ? "pending" : (CI_STATES[conclusion] ?? "red"),
        detail: [conclusion, output.title, output.summary, html_url].filter(Boolean).join(" "),
      })),
    ];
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
