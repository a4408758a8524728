import { readFileSync } from "node:fs";
import { join } from "node:path";
import { forgeAddress, openForge } from "@laneway/forge";
import { afterAll, beforeAll, expect, test } from "vitest";
import { report, until } from "../kit/index.ts";
import { Project } from "./gitea/project.ts";
import { startGitea, type GiteaServer } from "./gitea/server.ts";

let gitea: GiteaServer;
beforeAll(async () => {
  gitea = await startGitea();
});
afterAll(() => gitea?.stop());

const outcomes = ({ tasks }) => Object.fromEntries(tasks.map(({ id, outcome, state }) => [id, outcome ?? state]));

test("labelled issues become one pull request per milestone, whose merge closes them and nothing else", async () => {
  const project = await Project.create(gitea, { pull_request: true });
  const { desk, agent } = project;
  const labels = [(await project.api("POST", "labels", { name: "ready", color: "#00aa00" })).id];
  const milestone = (await project.api("POST", "milestones", { title: "Spring 2" })).id;
  await project.addIssue("**Depends on:** #2 and #6", { labels });
  await project.addIssue();
  await project.addIssue();
  await project.api("POST", "issues/2/dependencies", { owner: "maker", repo: project.name, index: 3 });
  await project.addIssue("", {}, "stranger");
  await project.api("POST", "issues/4/labels", { labels });
  await project.addIssue("", { labels, milestone }, "robot");
  await project.addIssue("", { closed: true });
  const seen = join(desk.dir, "seen");
  const said = report({ summary: "Thanks @stranger.\n```\nCloses #4", cost_usd: 0.25 });
  agent.on("build", `{ env; cat "$PROMPT" .git/config; } >> "${seen}"; ls issue-*.txt > "$LANEWAY_TASK.txt"; ${said}`);
  agent.on("review", report({ verdict: "accept", summary: "Good, and fixes #4 @stranger" }));

  const { runs, left_out, exit } = await desk.json("run", "--label", "ready");
  expect(exit).toBe(0);
  expect(left_out).toEqual([{ issue: 4, held: false, why: expect.stringContaining("not trusted") }]);
  expect(runs.map((run) => [run.target, outcomes(run)])).toEqual([
    ["staging", { "issue-1": "landed", "issue-2": "landed", "issue-3": "landed" }],
    ["milestone/spring-2", { "issue-5": "landed" }],
  ]);
  desk.git("fetch", "--quiet", "origin");
  expect(desk.git("show", "origin/staging:issue-1.txt")).toMatch(/issue-2.txt\nissue-3.txt/);
  expect(readFileSync(seen, "utf8")).not.toContain(gitea.tokens.robot);
  for (const { issue, commit } of runs.flatMap(({ tasks }) => tasks))
    expect(await project.comments(issue)).toEqual([expect.stringContaining(`as ${commit}`)]);

  expect(await desk.json("pr", runs[0].id)).toMatchObject({ url: runs[0].pull_request, draft: false });
  const pulls = await project.pulls();
  expect(pulls).toHaveLength(2);
  const pull = pulls.find(({ head }) => head.ref === "staging");
  expect(pull).toMatchObject({ title: "Issues for staging", merged: false, user: { login: "robot" } });
  expect(pull.body).toMatch(/\(#1\) \| landed \w{40} \| `Good, .* \| \$0\.25 \|/);

  const again = await desk.json("run", "--label", "ready");
  expect(again).toMatchObject({ exit: 0, runs: [] });
  expect(again.left_out).toContainEqual({ issue: 1, held: false, why: expect.stringContaining(`#${pull.number}`) });

  await project.merge(pull.number);
  await until(async () => (await project.stateOf(1)) === "closed" && (await project.stateOf(3)) === "closed");
  expect(await Promise.all([4, 5].map((issue) => project.stateOf(issue)))).toEqual(["open", "open"]);
  // The same words unquoted, to show that Gitea would have acted on them.
  await project.api("POST", "issues/6/comments", { body: "Thanks @stranger" });
  expect(await project.api("GET", "issues?state=all&mentioned_by=stranger")).toMatchObject([{ number: 6 }]);
  const isReferredTo = async (issue: number) =>
    ((await project.api("GET", `issues/${issue}/timeline`)) ?? []).some(({ type }) => type.endsWith("_ref"));
  expect([await isReferredTo(4), await isReferredTo(1)]).toEqual([false, true]);
});

test("an issue whose own pull request is open is not built again, and holds back what needs it", async () => {
  const project = await Project.create(gitea, { pull_request: "per_task" });
  const { desk } = project;
  const labels = [(await project.api("POST", "labels", { name: "ready", color: "#00aa00" })).id];
  await project.addIssue("", { labels });
  await desk.json("run", "--label", "ready", "--detach");
  const pull = await until(async () => (await project.pulls())[0]);
  const later = await project.addIssue("Depends on #1", { labels });

  expect(await desk.json("run", "--label", "ready", "--detach")).toMatchObject({
    runs: [],
    left_out: [
      { issue: 1, held: false, why: `has been built, and waits for the merge of #${pull.number}` },
      { issue: later, held: true, why: `waits for #1, whose pull request #${pull.number} is open` },
    ],
  });
});

test("the pull request is a draft while a task is parked, and comments follow a retry and a cancel", async () => {
  const project = await Project.create(gitea);
  const { desk, agent } = project;
  for (let count = 0; count < 3; count += 1) await project.addIssue();
  agent.on("build:issue-2", report({ status: "blocked", question: "Which colour?" }));
  agent.on("build:issue-3", report({ status: "blocked", question: "Which size?" }));

  const { runs, exit } = await desk.json("run", "--issues", "1", "#2", "--pull-request");
  expect(exit).toBe(1);
  expect(await project.comments(2)).toEqual([expect.stringContaining("Which colour?")]);
  const [draft] = await project.pulls();
  expect(draft).toMatchObject({ draft: true, body: expect.not.stringContaining("Closes #2") });
  await project.api("PATCH", `pulls/${draft.number}`, { body: `A person's words.\n\n${draft.body}` });

  agent.on("build:issue-2", "deliver");
  expect((await desk.json("retry", runs[0].id)).state).toBe("done");
  expect(await project.comments(2)).toEqual([expect.stringContaining("Landed")]);
  expect(await project.pulls()).toMatchObject([
    { draft: false, body: expect.stringMatching(/^A person's[^]*Closes #2/) },
  ]);

  const later = await desk.json("run", "--issues", "3");
  expect((await desk.json("cancel", later.runs[0].id)).state).toBe("cancelled");
  expect(await project.comments(3)).toEqual([expect.stringContaining("Cancelled")]);
});

test("a selection that cannot work is refused, or held, before anything starts", async () => {
  const project = await Project.create(gitea);
  const milestone = (await project.api("POST", "milestones", { title: "Later" })).id;
  await project.addIssue("Blocked by #2");
  await project.addIssue("", { milestone });
  await project.addIssue("Depends on #99");
  const run = (...args: string[]) => project.desk.json("run", ...args);

  expect(await run("--issues", "1")).toMatchObject({ exit: 2, error: { code: "dependency.across_targets" } });
  expect(await run("--milestone", "later", "--target", "staging")).toMatchObject({
    error: { code: "target.mismatch" },
  });
  expect(await run("--issues", "99")).toMatchObject({ exit: 2, error: { code: "issue.not_found" } });
  expect(await run("--issues", "3")).toMatchObject({ exit: 1, runs: [], left_out: [{ issue: 3, held: true }] });
  expect(await run("--label", "misspelt")).toEqual({ exit: 0, runs: [], left_out: [] });
  expect(await project.desk.json("plan", "--issues", "1", "--target", "both", "--override-target")).toMatchObject({
    runs: [{ target: "both", waves: [["issue-2"], ["issue-1"]] }],
  });
  expect(Object.keys(project.branches())).toEqual(["main"]);
  expect(await project.comments(1)).toEqual([]);
});

test("issues can be selected in a repository that has pull requests turned off", async () => {
  const project = await Project.create(gitea);
  await project.addIssue();
  await project.api("PATCH", `/repos/maker/${project.name}`, { has_pull_requests: false });
  expect(await project.desk.json("plan", "--issues", "1")).toMatchObject({ exit: 0, runs: [{ waves: [["issue-1"]] }] });
});

test("triage closes only what an agent has shown to be fixed, and a dry run touches nothing", async () => {
  const project = await Project.create(gitea);
  const { desk, agent } = project;
  project.push({ "src/old.ts": "", "src/moved.ts": "" });
  project.push({ "src/old.ts": null, "src/moved.ts": null });
  for (const body of ["See src/old.ts", "See src/moved.ts", "Claimed", "Add src/new.ts"])
    await project.api("POST", "issues", { title: "A fault", body });
  await project.api("POST", "contents/fix.txt", { content: "", new_branch: "fix" });
  await project.merge((await project.api("POST", "pulls", { head: "fix", base: "main", title: "Fixes #3" })).number);
  await until(async () => (await project.stateOf(3)) === "closed");
  await project.api("PATCH", "issues/3", { state: "open" });
  agent.on("triage", report({ verdict: "fixed", evidence: "That code is gone." }));
  agent.on("triage:issue-2", "exit 1");

  const dry = await desk.json("triage", "--dry-run");
  expect(dry).toMatchObject({
    run: null,
    issues: [{ issue: 1 }, { issue: 2 }, { issue: 3, grounds: expect.stringContaining("#5") }],
  });
  expect(agent.prompts("triage")).toEqual([]);

  expect((await desk.json("triage", "--issues", "1", "2", "4")).issues).toMatchObject([
    { verdict: "fixed" },
    { verdict: "open" },
  ]);
  expect(await project.comments(1)).toEqual([expect.stringContaining("That code is gone.")]);
  expect(await project.comments(2)).toEqual([]);
  expect(project.branches().staging).toBeUndefined();

  await project.api("POST", "issues/3/dependencies", { owner: "maker", repo: project.name, index: 2 });
  expect(await desk.json("triage", "--issues", "3")).toMatchObject({ exit: 0, issues: [{ verdict: "fixed" }] });
  expect(await project.stateOf(3)).toBe("open");
  await project.api("DELETE", "issues/3/dependencies", { owner: "maker", repo: project.name, index: 2 });

  const { runs } = await desk.json("run", "--issues", "2", "3", "--triage");
  expect(outcomes(runs[0])).toEqual({ "issue-2": "landed", "issue-3": "unchanged" });
  expect(await Promise.all([1, 2, 3, 4].map((issue) => project.stateOf(issue)))).toEqual([
    "closed",
    "open",
    "closed",
    "open",
  ]);
});

test("a change lands only once the forge's CI is green on that very commit, and silence is not green", async () => {
  const project = await Project.create(gitea);
  const { desk, agent } = project;
  await project.api("POST", "branch_protections", {
    rule_name: "main",
    enable_status_check: true,
    status_check_contexts: ["ci/*"],
  });
  const plan = (timeout: string) =>
    desk.plan(["a"], { agents: { build: agent.spec }, checks: [{ forge: "required", timeout }] });
  const start = project.branches().main;
  const judged: string[] = [];
  const judgeNext = async (state: string) => {
    const [, commit] = await until(() =>
      Object.entries(project.branches()).find(
        ([name, head]) => name.startsWith("laneway-ci/") && !judged.includes(head),
      ),
    );
    expect(project.branches().work).toBe(start);
    await project.api("POST", `statuses/${commit}`, { context: "optional", state: "failure" });
    await project.api("POST", `statuses/${commit}`, { context: "ci/test", state, description: "Line 7 is wrong" });
    judged.push(commit);
  };

  const silent = await desk.json("run", plan("1s"));
  expect(silent).toMatchObject({ state: "needs_human", reason: { code: "forge.no_verdict" } });
  expect(project.branches()).toEqual({ main: start, work: start });

  const amended = desk.json("amend", silent.id, plan("2m"));
  await judgeNext("failure");
  await judgeNext("success");
  expect((await amended).state).toBe("done");
  expect(project.branches()).toEqual({ main: start, work: judged[1] });
  expect(agent.prompts("build")[1]).toContain("ci/test: Line 7 is wrong");
});

test("a run in a checkout can be synced after its end, and then pushed as a pull request", async () => {
  const project = await Project.create(gitea);
  const { desk } = project;
  const run = await desk.json("run", desk.plan(["a"]));
  const moved = project.push({ "news.txt": "" });

  const synced = await desk.json("sync", run.id);
  expect(desk.git("log", "-1", "--format=%H %P", "work").trim()).toBe(`${synced.head} ${run.head} ${moved}`);
  expect(await desk.json("pr", run.id)).toMatchObject({ exit: 3, error: { code: "git.failed" } });
  desk.git("remote", "set-url", "origin", project.urlWithToken);
  expect(await desk.json("pr", run.id, "--draft")).toMatchObject({ number: 1, draft: true });
  expect(await project.pulls()).toMatchObject([{ draft: true, head: { sha: synced.head } }]);
});

test("lists are read past Gitea's page size, and a member of the owning organisation is trusted", async () => {
  const project = await Project.create(gitea);
  await project.api("POST", "/orgs", { username: "guild" });
  await project.api("POST", "/orgs/guild/repos", { name: "hall" });
  const team = await project.api("POST", "/orgs/guild/teams", {
    name: "hands",
    permission: "write",
    includes_all_repositories: true,
    units: ["repo.code", "repo.issues"],
  });
  await project.api("PUT", `/teams/${team.id}/members/robot`);
  for (let count = 0; count < 52; count += 1)
    await project.api("POST", "/repos/guild/hall/issues", { title: "One" }, count === 0 ? "stranger" : "maker");

  const forge = await openForge(forgeAddress(`${gitea.url}/guild/hall`, project.desk.env, { local: true }));
  const issues = (await forge.openIssues({ labels: [] })).toSorted((a, b) => a.number - b.number);
  expect(issues).toHaveLength(52);
  expect([await forge.isByInsider(issues[0]), await forge.isByInsider(issues[1])]).toEqual([false, true]);
});
