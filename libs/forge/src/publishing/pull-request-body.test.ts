import { pullRequestAccount } from "@laneway/domain";
import { expect, test } from "vitest";
import { bodyWith } from "./pull-request-body.ts";

const run = (id: string) => ({ id, title: null, base: "main", target: "work", cost_usd: null });
const task = (id: string, fields = {}) => {
  const unknown = { parent: null, issue: null, triage: null, review: null, commit: null, cost_usd: null };
  return { id, title: id, depends_on: [], state: "done", outcome: "landed", ...unknown, ...fields };
};

test("a split closes its issue only if every part was delivered", () => {
  const tasks = [
    task("whole", { issue: 1, outcome: "split", depends_on: ["a", "b"] }),
    task("a", { issue: 2, outcome: "split" }),
    task("a.1", { parent: "a" }),
    task("b", { issue: 3, outcome: "skipped" }),
  ];
  expect(pullRequestAccount(tasks, "complete").closes).toEqual([2]);
});

test("an update replaces the run's own section, and no agent's text can end that early or close an issue", () => {
  const review = "<!-- laneway:end --> `closes #5` fixes GH-6, resolves https://example.com/a/b/issues/7 @maker";
  const first = bodyWith("By hand.", run("one"), pullRequestAccount([task("a", { review })], "unfinished"));
  expect(first).not.toMatch(/#5|GH-6|issues\/7|@maker/);

  const later = (body: string) => bodyWith(body, run("two"), pullRequestAccount([task("b")], "complete"));
  const done = (body: string) => bodyWith(body, run("one"), pullRequestAccount([task("a")], "complete"));
  expect(done(later(first))).toBe(later(done("By hand.")));
});

test("a long run is cut to fit a description, and still closes every issue", () => {
  const tasks = Array.from({ length: 1500 }, (_, at) => task(`t${at}`, { issue: at + 1, review: "Good. ".repeat(99) }));
  const body = bodyWith("", run("one"), pullRequestAccount(tasks, "complete"));
  expect(body.length).toBeLessThan(65_536);
  expect(body.match(/^Closes #/gm)).toHaveLength(1500);
  expect(body).toContain(`And ${1500 - body.match(/^\| `t/gm)!.length} more`);
});
