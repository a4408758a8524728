import { awaitCi, findSuspects, issuePolicy, issueTask, judgeCi, planIssues, selectIssues } from "@laneway/forge";
import { expect, test } from "vitest";
import { report, task, until } from "../kit/index.ts";
import { checkRequest, validReply } from "./github/description.ts";
import { MockGitHub } from "./github/mock.ts";
import { stackOn } from "./github/stack.ts";

const POLICY = issuePolicy({});

test("the description refuses what GitHub would not take or say", () => {
  const comments = "/repos/{owner}/{repo}/issues/{issue_number}/comments";
  expect(() => checkRequest(`GET ${comments}`, { limit: "5" })).toThrow("has no parameter limit");
  expect(() => checkRequest(`GET ${comments}`, { issue_number: "one" })).toThrow("must be integer");
  expect(() => checkRequest(`POST ${comments}`, {}, { text: "Hello" })).toThrow("required property 'body'");
  expect(() => validReply(`POST ${comments}`, 201, { id: "seven" })).toThrow("must be integer");
  expect(() => validReply(`POST ${comments}`, 200, {})).toThrow("never answers 200");
});

test("a selection pages, waits out a rate limit, and follows native relations", async () => {
  const github = await MockGitHub.start();
  github.milestones.push({ number: 7, title: "Spring" });
  const wanted = { labels: ["ready"], milestone: github.milestones[0] };
  const outsider = { ...wanted, author_association: "NONE" };
  for (let count = 0; count < 101; count += 1) github.addIssue(outsider);
  const [work, blocker, abroad] = [github.addIssue(wanted), github.addIssue(), github.addIssue(wanted)];
  github.addIssue({ ...wanted, pull_request: {} });
  github.blockedBy[work.number] = [blocker];
  github.blockedBy[abroad.number] = [{ ...blocker, repository_url: "https://example.com/repos/acme/other" }];
  github.failOnce("GET .*/issues$", {
    status: 403,
    message: "You have exceeded a secondary rate limit",
    headers: { "retry-after": "1" },
  });
  github.failOnce("sub_issues", { status: 502, message: "Bad gateway" });

  const filter = { labels: ["ready"], milestone: "spring" };
  const { selected, leftOut } = await selectIssues(await github.open(), POLICY, { numbers: [], filter });
  expect(selected).toMatchObject([
    { issue: { number: 102 }, dependsOn: [103] },
    { issue: { number: 103 }, pulledIn: true },
  ]);
  expect(leftOut).toHaveLength(102);
  expect(leftOut.at(-1)).toEqual({ issue: 104, held: true, why: expect.stringContaining("acme/other#103") });
});

test("an open pull request of a task's own leaves its issue out unless that is named, and a fork's does not", async () => {
  const github = await MockGitHub.start();
  const [built, next, last] = Array.from({ length: 5 }, () => github.addIssue({ labels: ["ready"] }));
  github.blockedBy[next.number] = [built];
  github.blockedBy[last.number] = [next];
  const forge = await github.open();
  const heads = { 1: "laneway-pr/r/1-a", 4: "laneway-pr/r/2-b", 5: "by-hand" };
  for (const [issue, head] of Object.entries(heads))
    await forge.createPullRequest({ head, base: "staging", title: "Do it", body: `Closes #${issue}`, draft: false });
  github.pulls[1].head.label = "stranger:laneway-pr/r/2-b";
  const selection = await selectIssues(forge, POLICY, { numbers: [], filter: { labels: ["ready"] } });
  const plan = (named: number[]) => planIssues(forge, POLICY, selection, { base: "main", named });

  expect(await plan([])).toMatchObject({
    batches: [{ tasks: [{ issue: 4 }, { issue: 5 }] }],
    leftOut: [
      { issue: 1, held: false, why: "has been built, and waits for the merge of #1000" },
      { issue: 2, held: true, why: "waits for #1, whose pull request #1000 is open" },
      { issue: 3, held: true, why: "waits for #2, which is held" },
    ],
  });
  expect((await plan([1])).leftOut).toEqual([]);
});

test("sub-issues land as a split, with one comment each and one pull request, although replies are lost", async () => {
  const github = await MockGitHub.start();
  const [whole, part] = [github.addIssue(), github.addIssue()];
  github.subIssues[whole.number] = [part];
  const imitation = {
    id: 1,
    user: { login: "stranger" },
    issue_url: "https://example.com/issues/2",
    body: "<!-- laneway:status -->",
  };
  github.comments.push({ ...imitation });
  github.failOnce("POST .*/comments", "lose_reply");
  const stack = await stackOn(github);
  stack.agent.on(
    "build",
    `signal building; await armed; deliver; ${report({ summary: "Thanks @maker, fixes #9", cost_usd: 0.5 })}`,
  );
  stack.agent.on("review", report({ verdict: "accept", summary: "Sound | closes #8" }));

  const { selected } = await selectIssues(await github.open(), POLICY, { numbers: [1], filter: null });
  const id = await stack.submit({
    repo: github.repo,
    pull_request: true,
    tasks: selected.map((each) => issueTask(each)),
  });
  // Only now, since the trial of the token takes the same route.
  await stack.agent.signalled("building");
  github.failOnce("POST .*/pulls", "lose_reply");
  stack.agent.signal("armed");
  const run = await stack.rest(id);

  expect(run).toMatchObject({ state: "done", pull_request: "https://example.com/pull/1000" });
  expect(github.commentsOn(1)).toMatchObject([{ body: expect.stringContaining("Its parts have ended") }]);
  expect(github.commentsOn(2)).toMatchObject([imitation, { body: expect.stringContaining(`as ${run.head}`) }]);
  expect(github.commentsOn(2)[1].body).not.toMatch(/@maker|#9/);
  expect(github.pulls).toMatchObject([{ draft: false, head: { label: "acme:laneway/work" }, base: { ref: "main" } }]);
  expect(github.pulls[0].body.match(/closes #\d+/gi)).toEqual(["Closes #1", "Closes #2"]);
  expect(github.pulls[0].body).toMatch(/Sound \\\| closes.*\$0\.50/);
});

test("a forge that refuses holds up no work, but keeps the run from being done until it is resumed", async () => {
  const github = await MockGitHub.start();
  github.addIssue();
  github.addIssue();
  github.fault = (route) => (/POST .*comments/.test(route) ? { status: 403, message: "Issue is locked" } : undefined);
  const stack = await stackOn(github);
  stack.agent.on("build:b", report({ status: "blocked", question: "Which?" }));
  const tasks = [task("a", { issue: 1 }), task("b", { issue: 2 }), task("c", { issue: 404 })];
  const { id, ...parked } = await stack.run({ repo: github.repo, pull_request: true, tasks });
  expect(parked).toMatchObject({
    state: "needs_human",
    reason: { code: "forge.refused" },
    task: { a: { outcome: "landed" } },
  });
  expect(github.pulls).toMatchObject([{ draft: true, body: expect.stringContaining("needs a person") }]);

  await stack.client.skip(id, "b");
  expect(await stack.rest(id)).toMatchObject({ state: "needs_human", reason: { code: "forge.refused" } });
  github.fault = () => undefined;
  await stack.client.resume(id);
  expect((await stack.rest(id)).state).toBe("done");
  expect(github.commentsOn(2)).toMatchObject([{ body: expect.stringContaining("Skipped") }]);
  expect(github.pulls).toMatchObject([{ draft: false, body: expect.not.stringContaining("Closes #2") }]);
});

test("a token that is refused parks the run before any agent starts", async () => {
  const github = await MockGitHub.start();
  const stack = await stackOn(github, { LANEWAY_FORGE_TOKEN: "expired" });
  const run = await stack.run({ repo: github.repo, tasks: [task("a", { issue: 1 })] });
  expect(run.reason).toMatchObject({ code: "forge.refused", message: expect.stringContaining("Bad credentials") });
  expect(stack.agent.prompts("build")).toEqual([]);
});

test("triage finds its grounds, and closes an issue only after the evidence is on it", async () => {
  const github = await MockGitHub.start();
  for (const body of [null, "In src/old.ts", "In src/kept.ts", "Add src/new.ts"]) github.addIssue({ body });
  github.history = ["src/old.ts", "src/kept.ts"];
  github.files = ["src/kept.ts"];
  github.pulls.push(
    { number: 20, state: "closed", title: "Mend", body: "Fixes #1", merged_at: "2026-01-01T00:00:00Z" },
    { number: 21, state: "closed", title: "Fixes #3", merged_at: null },
  );
  const forge = await github.open();
  const suspects = await findSuspects(forge, await forge.openIssues({ labels: [] }), "main");
  expect([...suspects.keys()]).toEqual([1, 2]);

  const stack = await stackOn(github);
  stack.agent.on("triage", report({ verdict: "fixed", evidence: "It is gone." }));
  await stack.run({ repo: github.repo, tasks: [{ id: "old", issue: 2, mode: "triage", suspect: suspects.get(2) }] });
  expect(github.issues.map(({ state }) => state)).toEqual(["open", "closed", "open", "open"]);
  expect(github.requests.filter((route) => !route.startsWith("GET"))).toEqual([
    "POST /repos/{owner}/{repo}/issues/{issue_number}/comments",
    "PATCH /repos/{owner}/{repo}/issues/{issue_number}",
  ]);
});

test("CI is green only when every status and check run that protection or a ruleset requires is", async () => {
  const github = await MockGitHub.start();
  github.protection = ["lint"];
  const parameters = { strict_required_status_checks_policy: false, required_status_checks: [{ context: "test" }] };
  github.rules = [{ type: "required_status_checks", parameters }];
  github.statuses = [
    { context: "lint", state: "success" },
    { context: "lint", state: "failure" },
    { context: "optional", state: "failure" },
  ];
  const forge = await github.open();
  const commit = "a".repeat(40);
  const verdict = async () => judgeCi(await forge.statuses(commit), await forge.requiredStatuses("main"));
  expect(await verdict()).toEqual({ state: "unknown", why: "test is missing" });
  github.checkRuns = [{ name: "test", conclusion: "timed_out" }];
  expect(await verdict()).toMatchObject({ state: "red", failed: [{ name: "test" }] });

  github.checkRuns = [{ name: "test", conclusion: null }];
  const wait = { commit, base: "main", timeoutMs: 60_000, signal: new AbortController().signal };
  const looks = () => github.requests.filter((route) => route.endsWith("check-runs")).length;
  const waiting = awaitCi(forge, wait);
  await until(() => looks() > 2);
  github.checkRuns = [{ name: "test", conclusion: "success" }];
  expect(await waiting).toEqual({ state: "green" });

  github.fault = (route) =>
    /check-runs$|actions/.test(route) ? { status: 403, message: "Not accessible" } : undefined;
  await expect(awaitCi(forge, wait)).rejects.toMatchObject({ code: "forge.refused" });
});
