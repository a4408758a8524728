import { Refusal } from "@laneway/domain";
import pLimit from "p-limit";
import type { Forge, Issue, Related } from "../forge.ts";
import { declarationsOf } from "./declarations.ts";
import { isTrusted, type IssuePolicy } from "./policy.ts";

export type IssueReader = Pick<Forge, "issue" | "openIssues" | "isByInsider" | "blockers" | "subIssues">;

/** The issues that are named, and those that have all the labels and the milestone. */
export interface Query {
  numbers: readonly number[];
  filter: Parameters<Forge["openIssues"]>[0] | null;
}

/** An issue that may run, with what it says of itself. */
export interface Workable {
  kind: "workable";
  issue: Issue;
  trusted: boolean;
  scope: string[];
  blockers: number[];
  subIssues: number[];
  /** Open blockers and sub-issues in other repositories. */
  foreign: string[];
}

export type Found = Workable | { kind: "closed" } | { kind: "barred"; why: string };

export interface GatherRules {
  /** These run whoever wrote them. */
  named: readonly number[];
  /** Has the first word on each open issue. */
  screen?: (issue: number) => Found | undefined;
}

export const MOST_ISSUES = 500;
const READS_AT_ONCE = 4;

/** The issues that the query asks for, named ones first. A named one that is not there is a mistake. */
export async function askedFor(forge: IssueReader, { numbers, filter }: Query): Promise<Issue[]> {
  requireFew(numbers.length);
  const issues = new Map<number, Issue>();
  for (const number of numbers) {
    const issue = await forge.issue(number);
    if (issue === null || issue.isPullRequest) {
      const message = issue ? `#${number} is a pull request.` : `There is no issue #${number} that the token can read.`;
      throw new Refusal("not_found", { code: "issue.not_found", message, action: "Name issues by their numbers." });
    }
    issues.set(number, issue);
  }
  const matching = filter ? await forge.openIssues(filter) : [];
  for (const issue of matching.toSorted((a, b) => a.number - b.number)) issues.set(issue.number, issue);
  requireFew(issues.size);
  return [...issues.values()];
}

/** Reads the issues, and whatever they wait for, and so on. */
export async function gather(
  forge: IssueReader,
  policy: IssuePolicy,
  asked: readonly Issue[],
  { named, screen }: GatherRules,
): Promise<Map<number, Found>> {
  const found = new Map<number, Found>();
  const limit = pLimit(READS_AT_ONCE);
  const read = async (number: number): Promise<Found> => {
    const issue = asked.find((each) => each.number === number) ?? (await forge.issue(number));
    if (issue === null) return { kind: "barred", why: "cannot be read" };
    if (!issue.open) return { kind: "closed" };
    if (issue.isPullRequest) return { kind: "barred", why: "is an open pull request" };
    const screened = screen?.(number);
    if (screened) return screened;
    const trusted = await isTrusted(forge, policy, issue);
    if (trusted || named.includes(number)) return describe(forge, issue, trusted);
    return { kind: "barred", why: `is by ${issue.author}, who is not trusted; name it with --issues to run it` };
  };

  for (let wanted = asked.map(({ number }) => number); wanted.length > 0;) {
    requireFew(found.size + wanted.length);
    const level = await Promise.all(wanted.map((number) => limit(async () => [number, await read(number)] as const)));
    for (const [number, each] of level) found.set(number, each);
    const next = level.flatMap(([, each]) => (each.kind === "workable" ? [...each.blockers, ...each.subIssues] : []));
    wanted = [...new Set(next)].filter((number) => !found.has(number));
  }
  return found;
}

/** Native relations count whoever wrote the issue: it takes a role in the repository to set one. */
async function describe(forge: IssueReader, issue: Issue, trusted: boolean): Promise<Workable> {
  const { dependsOn, scope } = declarationsOf(trusted ? issue : { ...issue, body: "" });
  const [blockers, subIssues] = [await forge.blockers(issue.number), await forge.subIssues(issue.number)];
  const here = (related: Related[]): number[] =>
    related.filter(({ foreignRepo }) => foreignRepo === null).map(({ number }) => number);
  return {
    kind: "workable",
    issue,
    trusted,
    scope,
    blockers: [...new Set([...here(blockers), ...dependsOn])],
    subIssues: here(subIssues),
    foreign: [...blockers, ...subIssues]
      .filter(({ open, foreignRepo }) => open && foreignRepo !== null)
      .map(({ foreignRepo, number }) => `${foreignRepo}#${number}`),
  };
}

function requireFew(count: number): void {
  if (count <= MOST_ISSUES) return;
  throw new Refusal("too_large", {
    code: "issues.too_many",
    message: `The selection comes to more than ${MOST_ISSUES} issues.`,
    action: "Narrow it with --label or --milestone.",
  });
}
