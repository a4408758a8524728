import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { describeRedJobs, issuePolicy, judgeCi, selectIssues } from "@laneway/forge";
import { gitAccessOf, remoteCall } from "@laneway/workspace";
import { expect, onTestFinished, test } from "vitest";
import { task } from "../kit/index.ts";
import { MockGitHub } from "./github/mock.ts";
import { stackOn } from "./github/stack.ts";

const COMMIT = "a".repeat(40);
const NO_ACCESS = { status: 403, message: "Resource not accessible by personal access token" };

test("a token that lacks permissions which the run will need parks it before any agent starts, and names them", async () => {
  const github = await MockGitHub.start();
  github.fault = (route) => (/POST .*refs$|check-runs|actions/.test(route) ? NO_ACCESS : undefined);
  const stack = await stackOn(github);
  const plan = { repo: github.repo, pull_request: true, checks: [{ forge: "required" }], tasks: [task("a")] };

  const { reason } = await stack.run(plan);
  expect(reason).toMatchObject({
    code: "forge.refused",
    message: expect.stringMatching(/Contents: write;.*Actions: read/),
  });
  expect(reason.message).not.toContain("Pull requests");
  expect([stack.agent.prompts("build"), github.pulls, github.issues]).toEqual([[], [], []]);

  // A pull request that stays a draft is never switched, and so needs no more than it ever did.
  expect((await stack.run({ ...plan, pull_request: "draft", checks: [], target: "other" })).state).toBe("done");
});

test("a task on the workflows parks its run at once if git's credential may not push one", async () => {
  const github = await MockGitHub.start();
  const stack = await stackOn(github);
  stack.repo.hook(
    "update",
    `git ls-tree -r --name-only "$3" 2>/dev/null | grep -q ^.github/workflows/ && { echo refusing to allow it; exit 1; }; true`,
  );
  const plan = { repo: github.repo, pull_request: "draft" };

  const run = await stack.run({ ...plan, tasks: [task("a", { scope: ["a.txt", ".github/workflows/ci.yml"] })] });
  expect(run.reason).toMatchObject({ code: "forge.refused", message: expect.stringContaining("Workflows: write") });
  expect(stack.agent.prompts("build")).toEqual([]);
  expect((await stack.run({ ...plan, target: "other", tasks: [{ id: "unscoped" }] })).state).toBe("done");
});

test("an app signs in once for many lanes, knows its own comments from another bot's, and gives git its token", async () => {
  const github = await MockGitHub.start();
  github.addIssue();
  const foreign = { user: { login: "other[bot]", type: "Bot" }, body: "<!-- laneway:status -->" };
  github.comments.push({ id: 1, issue_url: "https://example.com/issues/1", ...foreign });
  github.fault = (route) => (route === "GET /user" ? NO_ACCESS : undefined);
  github.tokens.length = 0;
  const settings = github.installApp();
  const stack = await stackOn(github, settings);

  const run = await stack.run({ repo: github.repo, pull_request: true, tasks: [task("a", { issue: 1 })] });
  expect(run.state).toBe("done");
  expect(github.commentsOn(1)).toMatchObject([foreign, { body: expect.stringContaining("Landed") }]);
  expect(github.tokens).toEqual(["ghs_0_for_shop"]);

  const access = gitAccessOf({ PATH: process.env.PATH, ...settings });
  const { env } = await remoteCall(github.repo, access);
  const ask = (url: string) =>
    execFileSync("git", ["credential", "fill"], { env, input: `url=${url}\n`, stdio: "pipe" });
  expect(String(ask(github.repo))).toContain("password=ghs_0_for_shop");
  expect(() => ask("https://lfs.example.com/acme/shop")).toThrow("could not read Username");
  expect(access.credentialFiles).toEqual([settings.LANEWAY_FORGE_APP_KEY_FILE]);
});

test("an app that is not installed on the repository says so", async () => {
  const github = await MockGitHub.start();
  github.failOnce("installation$", { status: 404, message: "Not Found" });
  const forge = await github.open(github.installApp());
  await expect(forge.defaultBranch()).rejects.toMatchObject({
    code: "forge.refused",
    message: expect.stringContaining("must be installed on acme/shop"),
  });
  expect(await forge.defaultBranch()).toBe("main");
});

test("a run that has the token of GitHub Actions is warned that no CI will start", async () => {
  const github = await MockGitHub.start();
  github.fault = (route) => (route === "GET /user" ? NO_ACCESS : undefined);
  github.botName = "github-actions[bot]";
  const stack = await stackOn(github, { GITHUB_ACTIONS: "true" });
  const run = await stack.run({ repo: github.repo, pull_request: true, tasks: [task("a")] });
  expect(run).toMatchObject({ state: "done", warnings: [{ code: "forge.starts_no_ci" }] });
});

test("CI is not green while a workflow is queued, and a job that was cancelled is neither green nor red", async () => {
  const github = await MockGitHub.start();
  const forge = await github.open();
  const verdict = async () => judgeCi(await forge.statuses(COMMIT), []);
  const lint = { id: 1, name: "lint", conclusion: "success" };
  github.checkRuns = [lint];
  github.workflowRuns = [{ id: 1, name: "Tests", conclusion: null }];
  expect(await verdict()).toEqual({ state: "unknown", why: "workflow Tests is pending" });

  github.workflowRuns[0].conclusion = "startup_failure";
  expect(await verdict()).toMatchObject({ state: "red", failed: [{ name: "workflow Tests" }] });

  github.workflowRuns.push({ id: 2, name: "Tests", conclusion: "success" });
  for (const conclusion of ["cancelled", "action_required"]) {
    github.checkRuns = [lint, { id: 2, name: "test", conclusion }];
    expect(await verdict()).toEqual({ state: "unknown", why: "test has to be run again" });
  }
  github.checkRuns.push({ id: 3, name: "test", conclusion: "success" });
  expect(await verdict()).toEqual({ state: "green" });
});

test("a token that may not read check runs reads the jobs of Actions, and a red one's log", async () => {
  const github = await MockGitHub.start();
  github.fault = (route) => (route.endsWith("check-runs") ? NO_ACCESS : undefined);
  github.workflowRuns = [{ id: 5, conclusion: "failure" }];
  github.jobs[5] = [{ id: 9, name: "test", conclusion: "failure" }];
  const lines = ["\u001b[31mExpected 3\u001b[0m", "##[error]Exit code 1", "Tidying up"];
  github.logs[9] = "noise\n".repeat(100_000) + lines.map((line) => `2030-01-01T00:00:00.0000000Z ${line}\r\n`).join("");
  const forge = await github.open();

  const { failed } = judgeCi(await forge.statuses(COMMIT), ["test"]);
  const shown = await describeRedJobs(forge, failed);
  expect(shown).toMatch(/^test: failure[^]*\nExpected 3\n##\[error\]Exit code 1$/);
  expect(shown.length).toBeLessThan(20_000);
  expect(github.logRequests).toEqual([undefined]);
});

test("a private member of the organisation is trusted by their role, and a mere reader is not", async () => {
  const github = await MockGitHub.start();
  github.roles.quiet = { permission: "write", role_name: "maintain" };
  for (const login of ["quiet", "passer-by"]) github.addIssue({ user: { login }, author_association: "CONTRIBUTOR" });
  const selection = await selectIssues(await github.open(), issuePolicy({}), { numbers: [], filter: { labels: [] } });
  expect(selection).toMatchObject({ selected: [{ issue: { number: 1 } }], leftOut: [{ issue: 2 }] });
});

test("what has not changed is not counted again, on any page, and what has changed is seen", async () => {
  const github = await MockGitHub.start();
  for (let count = 0; count < 200; count += 1) github.addIssue();
  const read = async () => (await (await github.open()).openIssues({ labels: [] })).length;
  expect([await read(), github.counted]).toEqual([200, 2]);
  expect([await read(), github.counted]).toEqual([200, 2]);
  github.addIssue();
  expect([await read(), github.counted]).toEqual([201, 3]);
});

test("requests go through the proxy that the environment names, unless NO_PROXY lists the forge", async () => {
  const github = await MockGitHub.start();
  const asked: string[] = [];
  const proxy = createServer((incoming, response) => {
    asked.push(incoming.url!);
    const { method, headers } = incoming;
    const onward = request(github.url + new URL(incoming.url!).pathname, { method, headers }, (reply) =>
      reply.pipe(response.writeHead(reply.statusCode!, reply.headers)),
    );
    incoming.pipe(onward);
  }).on("connect", ({ url }, socket) => {
    asked.push(`tunnel to ${url}`);
    socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => proxy.close().closeAllConnections());
  const address = `http://127.0.0.1:${proxy.address().port}`;

  await (await github.open({ ...github.env, HTTP_PROXY: address, NO_PROXY: "127.0.0.1" })).defaultBranch();
  expect(asked).toEqual([]);
  await (await github.open({ ...github.env, HTTP_PROXY: address })).defaultBranch();
  const secure = { ...github.env, LANEWAY_FORGE_URL: github.url.replace("http", "https"), HTTPS_PROXY: address };
  await expect((await github.open(secure)).addComment(1, "Hello")).rejects.toMatchObject({ code: "forge.unreachable" });
  expect(asked).toEqual([`${github.url}/api/v3/repos/acme/shop`, `tunnel to ${new URL(github.url).host}`]);
});
