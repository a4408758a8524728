import { Refusal, type ForgeRight, type RefusalKind } from "@laneway/domain";
import type { PullRequests } from "./pull-requests.ts";

/** Something that an account has written. */
export interface Authored {
  author: string;
  /** GitHub's word for the author's place in the repository. Gitea has none. */
  association: string | null;
}

export interface Issue extends Authored {
  number: number;
  title: string;
  body: string;
  open: boolean;
  /** Issues and pull requests share their numbers. */
  isPullRequest: boolean;
  labels: string[];
  milestone: string | null;
}

/** The other end of a native relation. `foreignRepo` is set when that is not in this repository. */
export interface Related {
  number: number;
  open: boolean;
  foreignRepo: string | null;
}

export interface Comment extends Authored {
  id: number;
  body: string;
}

export interface PullRequest {
  number: number;
  url: string;
  title: string;
  body: string;
  draft: boolean;
}

export interface NewPullRequest {
  head: string;
  base: string;
  title: string;
  body: string;
  draft: boolean;
}

export interface MergedChange {
  number: number;
  text: string;
}

export interface CiStatus {
  name: string;
  /** `undecided`: it has ended with no word on the commit, as when it was cancelled. */
  state: "green" | "red" | "pending" | "skipped" | "undecided";
  detail: string;
  /** What `jobLog` finds its log by, if the forge's own runners have run it. */
  job?: string | undefined;
}

/** One repository on a forge. Lists are whole unless they say otherwise, and every failure is a `ForgeError`. */
export interface Forge {
  /** What becomes of a pull request once it is open. */
  readonly pulls: PullRequests;

  /** The name under which it writes. */
  account(): Promise<string>;
  /** What the credential lacks for this, in the words of the forge's own settings. Null if nothing. It writes nothing. */
  lacks(right: ForgeRight): Promise<string | null>;

  defaultBranch(): Promise<string>;
  /** Null when there is none, or the token may not see it. */
  issue(number: number): Promise<Issue | null>;
  /** Those that have all the labels, and the milestone of this title. */
  openIssues(filter: { labels: readonly string[]; milestone?: string | undefined }): Promise<Issue[]>;
  /** The author owns the repository, is a member of its organisation, or collaborates on it. */
  isByInsider(written: Authored): Promise<boolean>;
  blockers(issue: number): Promise<Related[]>;
  subIssues(issue: number): Promise<Related[]>;
  closeIssue(issue: number): Promise<void>;

  /** Oldest first. For a pull request, those that are on no line. */
  comments(issue: number): Promise<Comment[]>;
  addComment(issue: number, body: string): Promise<void>;
  editComment(id: number, body: string): Promise<void>;

  /** From this repository's own branch, never a fork's. */
  findPullRequest(head: string, base: string): Promise<PullRequest | null>;
  /** Those from this repository's own branches whose names begin so. */
  openPullRequestsFrom(prefix: string): Promise<PullRequest[]>;
  createPullRequest(wanted: NewPullRequest): Promise<PullRequest>;
  editPullRequest(pull: PullRequest, body: string): Promise<void>;
  setDraft(pull: PullRequest, draft: boolean): Promise<void>;
  /** Among the `RECENT_PULL_REQUESTS` closed ones that changed last. */
  mergedChanges(): Promise<MergedChange[]>;

  /** The branch's history holds the path, and its head does not. */
  wasRemoved(path: string, branch: string): Promise<boolean>;
  /** The names of the statuses that the branch's protection asks for. Gitea's may hold `*`. */
  requiredStatuses(branch: string): Promise<string[]>;
  /** The newest of each name. */
  statuses(commit: string): Promise<CiStatus[]>;
  /** The end of a job's log. Null if it is gone, or the credential may not read it. */
  jobLog(job: string): Promise<string | null>;
}

export const RECENT_PULL_REQUESTS = 300;
export const RETRIES = 3;
/** A longer rate limit is reported instead of waited for. */
export const LONGEST_WAIT_S = 120;

/** `status` is 0 when no answer came. */
export class ForgeError extends Refusal {
  constructor(
    readonly status: number,
    request: string,
    readonly said: string,
  ) {
    const [kind, code, action] = classify(status, said);
    const what = status === 0 ? "did not answer" : `answered ${status} to`;
    super(kind, { code, action, message: `The forge ${what} ${request}: ${said.slice(0, 500)}` });
  }

  /** Asking again later may help. */
  get isPassing(): boolean {
    return this.code === "forge.unreachable";
  }
}

function classify(status: number, said: string): [RefusalKind, string, string] {
  if (status === 429 || /rate limit/i.test(said))
    return ["throttled", "forge.unreachable", "Try again when the forge's rate limit has passed."];
  if (status === 0 || status >= 500)
    return ["unavailable", "forge.unreachable", "Check LANEWAY_FORGE_URL and the network, and try again."];
  if ([401, 403, 404].includes(status)) {
    const action = "Give Laneway a token or an app with the permissions that docs/forges.md lists.";
    return ["unauthenticated", "forge.refused", action];
  }
  return ["conflict", "forge.refused", "Mend what the forge names, and try again."];
}

/** For `catch`: these statuses are an answer, and any other failure is still one. */
export function when<Answer>(statuses: readonly number[], answer: Answer): (error: unknown) => Answer {
  return (error) => {
    if (error instanceof ForgeError && !error.isPassing && statuses.includes(error.status)) return answer;
    throw error;
  };
}

/** For `catch`: with these statuses the forge says "not yet", and this gives its reason. */
export function refusalWords(statuses: readonly number[]): (error: unknown) => string {
  return (error) => when(statuses, error instanceof ForgeError ? error.said : "")(error);
}
