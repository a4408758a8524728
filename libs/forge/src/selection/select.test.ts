import { checkTasks } from "@laneway/domain";
import { expect, test } from "vitest";
import type { Issue } from "../forge.ts";
import { declarationsOf } from "./declarations.ts";
import { withoutDelivered } from "./delivered.ts";
import { issueTask } from "./issue-tasks.ts";
import { issuePolicy } from "./policy.ts";
import { selectIssues } from "./select.ts";
import { claimants, namedPaths } from "./suspects.ts";
import { groupByTarget } from "./targets.ts";

type Written = Partial<Issue> & { blockers?: number[]; parts?: number[] };

/** Unless it is told to name some, it asks for the issues that have a label. */
function select(written: Record<number, Written>, numbers: number[] = [], env = {}) {
  const plain = {
    title: "Title",
    body: "",
    open: true,
    isPullRequest: false,
    author: "maker",
    labels: [],
    milestone: null,
  };
  const issues = Object.entries(written).map(([number, fields]) => ({ ...plain, number: Number(number), ...fields }));
  const related = (others: number[] = []) => others.map((number) => ({ number, open: true, foreignRepo: null }));
  const forge = {
    issue: async (number) => issues.find((issue) => issue.number === number) ?? null,
    openIssues: async () => issues.filter(({ labels }) => labels.length > 0),
    isByInsider: async ({ author }) => author === "maker",
    blockers: async (number) => related(written[number]?.blockers),
    subIssues: async (number) => related(written[number]?.parts),
  };
  return selectIssues(forge, issuePolicy(env), { numbers, filter: { labels: ["ready"] } });
}

const labels = ["ready"];

test.for([
  ["Depends on #2", [2]],
  ["- **blocked BY:** #2, #3 and #4 & #5 #6", [2, 3, 4, 5, 6]],
  ["Intro\r\n1. **Depends on**: #2, unlike #3\r\n", [2]],
  ["Depends on #1", []],
  ["This depends on #2", []],
  ["> Depends on #2", []],
  ["````\n```\nDepends on #2\n````\nDepends on #3", [3]],
  ["<!--\nDepends on #2\n-->", []],
  ["Depends on other/repo#2", []],
])("%j declares the dependencies %j", ([body, dependsOn]) => {
  expect(declarationsOf({ number: 1, body }).dependsOn).toEqual(dependsOn);
});

test.for([
  ["Scope: src/{a,b}/**, docs", ["src/{a,b}/**", "docs"]],
  ["**Scope:** `my dir/a.ts` and `b`", ["my dir/a.ts", "b"]],
  ["Scope: a small change", []],
  ["Scope creep is a risk", []],
])("%j declares the scope %j", ([body, scope]) => {
  expect(declarationsOf({ number: 1, body }).scope).toEqual(scope);
});

test("an open dependency is pulled in, a closed one is met, and an unreadable one holds all that wait for it", async () => {
  const { selected, leftOut } = await select({
    1: { labels, body: "Depends on #2", blockers: [3] },
    2: {},
    3: { open: false },
    4: { labels, blockers: [5] },
    5: { body: "Blocked by #99" },
  });
  expect(selected).toMatchObject([
    { dependsOn: [2], pulledIn: false },
    { issue: { number: 2 }, pulledIn: true },
  ]);
  expect(leftOut).toEqual([
    { issue: 4, held: true, why: "waits for #5, which is held" },
    { issue: 5, held: true, why: "waits for #99, which cannot be read" },
  ]);
});

test("a stranger's issue runs only when it is named, and its text sets no order, scope or commit subject", async () => {
  const issues = {
    1: { labels, author: "Guest", title: "Closes #7", body: "Depends on #9\nScope: src/a.ts" },
    2: { labels, blockers: [1] },
    9: {},
  };
  expect(await select(issues)).toMatchObject({
    selected: [],
    leftOut: [
      { issue: 1, held: false },
      { issue: 2, held: true },
    ],
  });
  const named = (await select(issues, [1])).selected.map((each) => issueTask(each));
  expect(named).toMatchObject([{ title: "Work on issue 1", scope: [], depends_on: [] }, { depends_on: ["issue-1"] }]);
  const listed = await select(issues, [], { LANEWAY_TRUSTED_AUTHORS: "guest" });
  expect(listed.selected[0]).toMatchObject({ scope: ["src/a.ts"], dependsOn: [9] });
});

test("sub-issues make a split, and take over their parent's blockers, milestone and text", async () => {
  const { selected } = await select({
    1: { labels, body: "The whole.\nDepends on #2 #4", parts: [2, 3], milestone: "Über 2.0" },
    2: { body: "A part.\0" },
    3: { open: false },
    4: { milestone: "über 2.0" },
  });
  expect([...groupByTarget(selected, issuePolicy({}), {}).keys()]).toEqual(["milestone/über-2-0"]);
  expect(checkTasks(selected.map((each) => issueTask(each))).tasks).toMatchObject([
    { id: "issue-1", mode: "split", depends_on: ["issue-2"] },
    { id: "issue-2", depends_on: ["issue-4"], prompt: expect.stringMatching(/A part[^]*The whole/) },
    { id: "issue-4" },
  ]);
});

test("a cycle and a scope that cannot be are refused with the issues' numbers", async () => {
  await expect(select({ 1: { labels, blockers: [2] }, 2: { body: "Depends on #1" } })).rejects.toThrow(
    "#1 -> #2 -> #1",
  );
  const { selected } = await select({ 7: { labels, body: "Scope: ../secrets" } });
  expect(() => issueTask(selected[0])).toThrow('#7 has "../secrets"');
});

test("a target is an assertion unless it is overridden, and a dependency may not cross targets", async () => {
  const { selected } = await select({ 1: { labels, blockers: [2] }, 2: { milestone: "One" } });
  const policy = issuePolicy({ LANEWAY_ISSUE_TARGET: "next", LANEWAY_MILESTONE_TARGET: "release-{slug}" });
  expect(() => groupByTarget(selected, policy, {})).toThrow("#1 (next) waits for #2 (release-one)");
  expect(() => groupByTarget(selected, policy, { target: "next" })).toThrow("another target than next: #2");
  expect(groupByTarget(selected, policy, { target: "all", override: true })).toEqual(new Map([["all", selected]]));
});

test("what the target's pull request already closes is met, and runs again only when it is named", async () => {
  const { selected } = await select({
    1: { labels },
    2: { labels, blockers: [1] },
    3: { labels, parts: [4, 5] },
    4: {},
    5: {},
    6: { labels, parts: [7] },
    7: {},
    8: { labels, milestone: "Other" },
  });
  const body = ["| `Closes #2` |", ...[1, 3, 4, 7, 8].map((issue) => `Closes #${issue}`)].join("\r\n");
  const forge = { findPullRequest: async (head) => (head === "staging" ? { number: 20, body } : null) };
  const plan = async (named: number[]) => {
    const byTarget = groupByTarget(selected, issuePolicy({}), {});
    const { groups, leftOut } = await withoutDelivered(forge, byTarget, { base: "main", named });
    const tasks = [...groups.values()].flat().map((each) => issueTask(each));
    return { waits: Object.fromEntries(tasks.map(({ issue, depends_on }) => [issue, depends_on])), leftOut };
  };

  expect(await plan([])).toEqual({
    waits: { 2: [], 3: ["issue-5"], 5: [], 8: [] },
    leftOut: [1, 4, 6, 7].map((issue) => ({ issue, held: false, why: "has landed, and waits for the merge of #20" })),
  });
  expect((await plan([1])).waits).toMatchObject({ 1: [], 2: ["issue-1"] });
});

test("grounds for triage are closing words and file names, not mentions or addresses", () => {
  const texts = ["Fixes #12", "See #12", "Fixes #123", "resolved: #12."];
  expect(
    claimants(
      12,
      texts.map((text, number) => ({ number, text })),
    ),
  ).toEqual([0, 3]);
  const body = "In ./src/a.ts:7 and `b.md`, not https://example.com/c/d.html or ../e/f.ts";
  expect(namedPaths({ title: "", body })).toEqual(["src/a.ts", "b.md"]);
});
