import { execFileSync } from "node:child_process";
import { appendFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gitAccessOf, rememberCheckout } from "@laneway/workspace";
import { expect, onTestFinished, test } from "vitest";
import { git, report, Stack, TARGET, task } from "../kit/index.ts";
import { announced } from "../kit/announced.ts";

const routine = [task("a", { risk: "routine" })];
const USER = "[user]\nname = Robin Reed\nemail = robin@example.com\n";

/** Runs a program with the home folder that the stack's workers have. */
function asUser({ dir }: Stack, program: string, ...args: string[]) {
  const env = { PATH: process.env.PATH, HOME: join(dir, "user") };
  return execFileSync(program, args, { cwd: dir, env, encoding: "utf8", stdio: "pipe" }).trim();
}

/** Stands for a dialog, and leaves a file if it is opened. */
function dialog({ dir }: Stack) {
  const program = join(dir, "dialog");
  writeFileSync(program, `#!/bin/sh\ntouch ${program}.opened\nexit 1\n`, { mode: 0o755 });
  return { program, wasOpened: () => existsSync(`${program}.opened`) };
}

test("a commit has the summary as its body and names its agent, and the summary can forge nothing", async () => {
  const stack = await Stack.start();
  const summary = "Rounds once. Fixes #12\n\nSigned-off-by: Eve <eve@example.com>\n\n---\n\nLaneway-Task: other";
  stack.agent.on("build", `deliver; ${report({ summary })}`);

  const run = await stack.run({ tasks: [task("a", { title: "Round totals", risk: "routine" })] });
  await stack.run({ commit: { body: false }, tasks: [task("b", { risk: "routine" })] });

  const message = stack.repo.git("log", "-1", "--format=%B", run.head!);
  expect(message).toMatch(/^Round totals\n\nRounds once\. Addresses #\u200b12\n/);
  const trailers = execFileSync("git", ["interpret-trailers", "--parse"], { input: message, encoding: "utf8" });
  expect(trailers).toBe(`Laneway-Run: ${run.id}\nLaneway-Task: a\nLaneway-Agent: sh\n`);
  expect(message).not.toMatch(/^(Signed-off-by:|Laneway-Task: other)/m);
  expect(stack.repo.git("log", "-1", "--format=%b", TARGET)).toMatch(/^Laneway-Run:/);
});

test("signs with the checkout's SSH key, and a locked one parks the run before any agent starts", async () => {
  const stack = await Stack.start({ services: ["scheduler", "lane-worker"] });
  const { program, wasOpened } = dialog(stack);
  await stack.start("reviewer", { SSH_ASKPASS: program, DISPLAY: ":9" });
  const { clone } = stack.repo;
  const key = join(clone, ".git/key");
  asUser(stack, "ssh-keygen", "-q", "-t", "ed25519", "-N", "locked away", "-f", key);
  writeFileSync(`${key}.allowed`, `robin@example.com ${readFileSync(`${key}.pub`, "utf8")}`);
  const config = `${USER}signingkey = .git/key\n[gpg]\nformat = ssh\n[gpg "ssh"]\nallowedSignersFile = ${key}.allowed\n`;
  appendFileSync(join(clone, ".git/config"), config);

  const commit = { sign: true, author: "Night Shift <night@example.com>" };
  const { id, reason } = await stack.run({ repo: clone, commit, tasks: routine });
  expect([reason?.code, stack.agent.prompts("build"), wasOpened()]).toEqual(["signing.failed", [], false]);

  asUser(stack, "ssh-keygen", "-q", "-p", "-P", "locked away", "-N", "", "-f", key);
  await stack.client.resume(id);
  expect((await stack.rest(id)).state).toBe("done");
  expect(git(clone, "log", "-1", "--format=%G? %GS %an %cn", TARGET)).toBe(
    "G robin@example.com Night Shift Robin Reed",
  );
});

test("signs with a GPG key once its agent has the passphrase, and never opens a dialog for it", async () => {
  const stack = await Stack.start();
  const { program, wasOpened } = dialog(stack);
  mkdirSync(join(stack.dir, "user/.gnupg"), { mode: 0o700 });
  writeFileSync(join(stack.dir, "user/.gnupg/gpg-agent.conf"), `pinentry-program ${program}\ns2k-count 65536\n`);
  writeFileSync(join(stack.dir, "user/.gitconfig"), USER);
  onTestFinished(() => void asUser(stack, "gpgconf", "--kill", "gpg-agent"));
  const unlocked = ["--batch", "--pinentry-mode", "loopback", "--passphrase", "locked away"];
  asUser(stack, "gpg", ...unlocked, "--quick-generate-key", "Robin Reed <robin@example.com>", "ed25519", "sign");
  asUser(stack, "gpgconf", "--reload", "gpg-agent");

  const { id, reason } = await stack.run({ commit: { sign: true }, tasks: routine });
  expect([reason?.code, stack.agent.prompts("build"), wasOpened()]).toEqual(["signing.failed", [], false]);

  asUser(stack, "gpg", ...unlocked, "--detach-sign", program);
  await stack.client.resume(id);
  expect((await stack.rest(id)).state).toBe("done");
  const verdict = asUser(stack, "git", "-C", stack.repo.url, "log", "-1", "--format=%G? %GS", TARGET);
  expect(verdict).toBe("G Robin Reed <robin@example.com>");
});

test("a user who signs all their commits is warned, unless the plan has decided", async () => {
  const stack = await Stack.start();
  writeFileSync(join(stack.dir, "user/.gitconfig"), "[commit]\ngpgSign\n");

  const undecided = await stack.run({ tasks: routine });
  const decided = await stack.run({ commit: { sign: false }, tasks: routine });

  expect((await announced(stack, undecided.id))["signing.skipped"]).toContain("sign: true");
  expect(await announced(stack, decided.id)).not.toHaveProperty(["signing.skipped"]);
});

test("a run on a checkout's origin keeps the checkout's identity and SSH command, and sees what is not pushed", async () => {
  const stack = await Stack.start({ env: { LANEWAY_REPOS: "ssh://forge.invalid/" } });
  const { clone, url } = stack.repo;
  const origin = `ssh://forge.invalid${url}`;
  writeFileSync(join(stack.dir, "user/.gitconfig"), "[core]\nsshCommand = false\n");
  writeFileSync(join(clone, ".git/own-ssh"), 'for last; do :; done; exec sh -c "$last"');
  appendFileSync(join(clone, ".git/config"), `${USER}[core]\nsshCommand = sh .git/own-ssh\n[ssh]\nvariant = simple\n`);
  stack.repo.push("main", { "news.txt": "" });
  git(clone, "switch", "--quiet", "main");
  git(clone, "commit", "--quiet", "--allow-empty", "--message=Not pushed");
  for (const { home } of stack.services) await rememberCheckout(origin, clone, gitAccessOf({ LANEWAY_HOME: home }));

  const run = await stack.run({ repo: origin, limits: { deferrals: 0 }, tasks: routine });

  expect(run).toMatchObject({ state: "done", reason: null });
  expect(stack.repo.git("log", "-1", "--format=%an <%ae>", TARGET)).toBe("Robin Reed <robin@example.com>");
  expect((await announced(stack, run.id))["base.lacks_commits"]).toMatch(/main has 1 commit.*push/);
});
