import { findCycle } from "@laneway/domain";
import type { Issue } from "../forge.ts";
import {
  askedFor,
  gather,
  type Found,
  type GatherRules,
  type IssueReader,
  type Query,
  type Workable,
} from "./gather.ts";
import { IssueRefusal } from "./issue-refusal.ts";
import type { IssuePolicy } from "./policy.ts";

export interface Selected {
  issue: Issue;
  trusted: boolean;
  /** It was not asked for, but one that was waits for it. */
  pulledIn: boolean;
  scope: string[];
  dependsOn: number[];
  /** The issues that it would depend on, were they not done. */
  met: number[];
  /** Its open sub-issues. With any, it is no work of its own. */
  parts: number[];
  /** The issues that it is a part of, nearest first. */
  partOf: Issue[];
}

export interface LeftOut {
  issue: number;
  /** It should run, and cannot until a person acts. */
  held: boolean;
  why: string;
}

export interface Selection {
  selected: Selected[];
  leftOut: LeftOut[];
}

export async function selectIssues(forge: IssueReader, policy: IssuePolicy, query: Query): Promise<Selection> {
  return selectAmong(forge, policy, await askedFor(forge, query), { named: query.numbers });
}

export async function selectAmong(
  forge: IssueReader,
  policy: IssuePolicy,
  asked: readonly Issue[],
  rules: GatherRules,
): Promise<Selection> {
  const found = await gather(forge, policy, asked, rules);
  return select(found, new Set(asked.map(({ number }) => number)));
}

function select(found: ReadonlyMap<number, Found>, asked: ReadonlySet<number>): Selection {
  const leftOut: LeftOut[] = [];
  const met = new Set([...found].filter(([, { kind }]) => kind === "closed").map(([number]) => number));
  const work = new Map<number, Workable>();
  for (const [issue, each] of found) {
    if (each.kind !== "workable") {
      if (asked.has(issue)) leftOut.push({ issue, held: false, why: each.kind === "closed" ? "is closed" : each.why });
    } else if (each.subIssues.length > 0 && each.foreign.length === 0 && each.subIssues.every((n) => met.has(n))) {
      leftOut.push({ issue, held: false, why: "has only closed sub-issues" });
    } else work.set(issue, each);
  }
  for (const { issue } of leftOut) if (found.get(issue)?.kind === "workable") met.add(issue);

  const nodes = new Map([...work].map(([number, each]) => [number, nodeOf(each, work, met, !asked.has(number))]));
  requireNoCycle(nodes);
  const holds = new Map<number, string | null>();
  const holdOf = (number: number): string | null => {
    if (!holds.has(number)) holds.set(number, findHold(number));
    return holds.get(number) ?? null;
  };
  const findHold = (number: number): string | null => {
    const { dependsOn = [], parts = [], partOf = [] } = nodes.get(number) ?? {};
    const [foreign] = [number, ...partOf.map((parent) => parent.number)].flatMap((n) => work.get(n)?.foreign ?? []);
    if (foreign) return `waits for ${foreign}, which is open in another repository`;
    for (const other of [...dependsOn, ...parts]) {
      const state = found.get(other);
      if (state?.kind === "barred") return `waits for #${other}, which ${state.why}`;
      if (holdOf(other) !== null) return `waits for #${other}, which is held`;
    }
    return null;
  };

  for (const issue of nodes.keys()) {
    const why = holdOf(issue);
    if (why !== null) leftOut.push({ issue, held: true, why });
  }
  const selected = [...nodes.values()].filter(({ issue }) => holdOf(issue.number) === null);
  return { selected: selected.toSorted((a, b) => a.issue.number - b.issue.number), leftOut };
}

/** What blocks a parent blocks its parts. */
function nodeOf(
  own: Workable,
  work: ReadonlyMap<number, Workable>,
  met: ReadonlySet<number>,
  pulledIn: boolean,
): Selected {
  const line = new Set([own]);
  for (const child of line) {
    for (const other of work.values()) if (other.subIssues.includes(child.issue.number)) line.add(other);
  }
  const open = (numbers: number[]): number[] => [...new Set(numbers)].filter((number) => !met.has(number));
  // A parent often repeats its sub-issues as dependencies.
  const blockers = [...line].flatMap(({ blockers: all, subIssues }) => all.filter((n) => !subIssues.includes(n)));
  return {
    issue: own.issue,
    trusted: own.trusted,
    pulledIn,
    scope: own.scope,
    dependsOn: open(blockers),
    met: blockers.filter((number) => met.has(number)),
    parts: open(own.subIssues),
    partOf: [...line].slice(1).map(({ issue }) => issue),
  };
}

function requireNoCycle(nodes: ReadonlyMap<number, Selected>): void {
  const edges = new Map(
    [...nodes].map(([n, { dependsOn, parts }]) => [`#${n}`, [...dependsOn, ...parts].map((m) => `#${m}`)]),
  );
  const cycle = findCycle(edges.keys(), (name) => edges.get(name) ?? []);
  if (!cycle) return;
  throw new IssueRefusal(
    cycle.map((name) => Number(name.slice(1))),
    "invalid",
    {
      code: "issues.cycle",
      message: `These issues wait for one another: ${cycle.join(" -> ")}.`,
      action: "Take one of those dependencies out.",
    },
  );
}
