import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { git, Repository, Stack, TARGET, task } from "../kit/index.ts";

test("submodules stay intact, a nested repository lands as files, and any file name works", async () => {
  const stack = await Stack.start({ env: { LANEWAY_SLOTS: "1" } });
  mkdirSync(join(stack.dir, "library"));
  const library = new Repository(join(stack.dir, "library"), { "lib.txt": "library\n" });
  git(stack.repo.clone, "-c", "protocol.file.allow=always", "submodule", "add", library.url, "vendor/lib");
  git(stack.repo.clone, "commit", "--message=Add a submodule");
  git(stack.repo.clone, "push", "origin", "main");
  const names = ["app/[id]/(shop) page.tsx", "app/café ☕.md", "app/-rf", 'app/"quoted"\ttab', "app/:(top)*"];
  const fetchLibrary = "git -c protocol.file.allow=always submodule update --init";
  stack.agent.on("build:uses", `${fetchLibrary} && cp vendor/lib/lib.txt uses.txt`);
  stack.agent.on("build:names", `mkdir -p 'app/[id]' && touch ${names.map((name) => `'${name}'`).join(" ")}`);
  stack.agent.on(
    "build:nests",
    `git init -q nests/empty && touch nests/empty/file && git clone -q ${library.url} nests/cloned`,
  );

  const run = await stack.run({
    tasks: [
      task("uses", { checks: [`${fetchLibrary} && cmp vendor/lib/lib.txt uses.txt`] }),
      task("nests", { scope: ["nests"] }),
      task("names", { scope: ["app/[id]", "app/*"] }),
      task("last", {
        depends_on: ["uses", "nests", "names"],
        checks: ['test "$(find . -name .git | sort | xargs)" = "./.git ./vendor/lib/.git"'],
      }),
    ],
  });

  expect(run.tasks.map(({ outcome, round }) => [outcome, round])).toEqual(
    Array.from({ length: 4 }, () => ["landed", 1]),
  );
  const added = [...names, "last.txt", "nests/cloned/lib.txt", "nests/empty/file", "uses.txt"];
  expect(stack.repo.files().toSorted()).toEqual([...stack.repo.files("main"), ...added].toSorted());
  expect(stack.repo.git("rev-parse", `${TARGET}:vendor/lib`)).toBe(library.git("rev-parse", "main"));
});

test("files whose line ends disagree with .gitattributes are not blamed on the agent", async () => {
  const stack = await Stack.start({ files: { "old.bat": "one\r\ntwo\r\n" } });
  writeFileSync(join(stack.repo.clone, ".gitattributes"), "*.bat text\n");
  git(stack.repo.clone, "add", ".gitattributes");
  git(stack.repo.clone, "commit", "--message=Normalise from now on");
  git(stack.repo.clone, "push", "origin", "main");

  const run = await stack.run({ limits: { refine_rounds: 0 }, tasks: [task("a")] });

  expect(run.task.a).toMatchObject({ outcome: "landed", reason: null });
  expect(stack.repo.git("diff", "--name-only", "main", TARGET)).toBe("a.txt");
});

test("only the agent's files land from a task without a scope, and a huge one is pointed out", async () => {
  const stack = await Stack.start({ files: { "deps.lock": "by hand\n" } });
  writeFileSync(join(stack.repo.clone, ".git/info/exclude"), "*.scratch\n");
  stack.agent.on("build", "deliver; touch notes.scratch; head -c 60000000 /dev/zero > dump.sql");
  const setup = "mkdir -p deps && touch deps/tool && echo generated > deps.lock";

  const run = await stack.run({ repo: stack.repo.clone, setup, tasks: [{ id: "a", prompt: "Do a." }] });

  expect(git(stack.repo.clone, "diff", "--name-only", "main", TARGET)).toBe("a.txt\ndump.sql");
  expect(JSON.stringify(run)).toMatch(/change\.large_file.*dump\.sql is a large file, of 57 MiB/);
});

test("tasks that add to one changelog land side by side, by its merge attribute", async () => {
  const stack = await Stack.start({ files: { ".gitattributes": "NEWS merge=union\n", NEWS: "News\n" } });
  stack.agent.on("build", 'echo "$LANEWAY_TASK" >> NEWS; signal "$LANEWAY_TASK"; await a; await b');

  const tasks = ["a", "b"].map((id) => task(id, { scope: ["NEWS"] }));
  const run = await stack.run({ shared: ["NEWS"], limits: { conflicts: 0 }, tasks });

  expect(run.state).toBe("done");
  expect(stack.repo.read("NEWS")!.split("\n").toSorted()).toEqual(["News", "a", "b"]);
});

test("a file whose filter the workers lack goes back to its builder, and reaches no object and no diff", async () => {
  const stack = await Stack.start({ files: { ".gitattributes": "*.key filter=crypt\n" } });
  stack.agent.on("build", "deliver; echo swordfish > a.key");

  const run = await stack.run({ limits: { refine_rounds: 0 }, tasks: [task("a", { scope: ["a.*"] })] });

  expect(run.task.a!.reason).toMatchObject({ code: "change.undeliverable", message: expect.stringContaining("a.key") });
  expect(stack.repo.read("a.txt", run.task.a!.work)).toBe("a");
  const everything = [
    stack.repo.git("cat-file", "--batch-all-objects", "--batch"),
    await stack.client.diff(run.id, "a"),
  ];
  expect(JSON.stringify(everything)).not.toContain("swordfish");
});

test("works on a shallow clone, and agents can read what history it has", async () => {
  const stack = await Stack.start();
  stack.repo.push("main", { "second.txt": "second\n" });
  const shallow = join(stack.dir, "shallow");
  git(stack.dir, "clone", "--quiet", "--depth=1", `file://${stack.repo.url}`, shallow);
  stack.agent.on("build", 'git log --oneline && signal "$LANEWAY_TASK" && await a && await b && deliver');

  const run = await stack.run({ repo: shallow, checks: ["git log --oneline"], tasks: [task("a"), task("b")] });

  expect(run.state).toBe("done");
  expect(git(shallow, "diff", "--name-only", "main", TARGET)).toBe("a.txt\nb.txt");
});

/** `git http-backend` on loopback, for whoever gives the token as their password. */
async function serveOverHttp(root: string, token: string) {
  const server = createServer((request, response) => {
    const login = Buffer.from(request.headers.authorization?.split(" ")[1] ?? "", "base64").toString();
    if (!login.endsWith(`:${token}`)) return void response.writeHead(401, { "www-authenticate": "Basic" }).end();
    const [path, search] = request.url!.split("?");
    const env = {
      PATH: process.env.PATH,
      GIT_PROJECT_ROOT: root,
      GIT_HTTP_EXPORT_ALL: "1",
      REMOTE_USER: "worker",
      PATH_INFO: path,
      QUERY_STRING: search,
      REQUEST_METHOD: request.method,
      CONTENT_TYPE: request.headers["content-type"],
    };
    const backend = spawn("git", ["http-backend"], { env, stdio: ["pipe", "pipe", "ignore"] });
    request.pipe(backend.stdin.on("error", () => undefined));
    void buffer(backend.stdout).then((reply) => {
      const end = reply.indexOf("\r\n\r\n");
      const type = /^Content-Type: (.*)/m.exec(reply.toString("utf8", 0, end))![1];
      response.writeHead(200, { "content-type": type }).end(reply.subarray(end + 4));
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

test("pushes over HTTP with the token file, which may be rotated, and never prompts for a password", async () => {
  const stack = await Stack.start({ services: ["scheduler"], env: { GIT_CONFIG_NOSYSTEM: "1" } });
  const token = "the-right-token-123";
  const origin = await serveOverHttp(stack.dir, token);
  const [tokenFile, askpass] = [join(stack.dir, "token"), join(stack.dir, "askpass")];
  writeFileSync(askpass, '#!/bin/sh\ntouch "$0.asked"\n', { mode: 0o755 });
  const { url } = await stack.start("gateway", { LANEWAY_REPOS: origin });
  stack.service("gateway").url = url;

  const anonymous = await stack.start("reviewer", { SSH_ASKPASS: askpass });
  const { id, reason } = await stack.run({
    repo: `${origin}/remote.git`,
    limits: { deferrals: 0 },
    tasks: [task("a")],
  });
  expect([reason!.code, existsSync(`${askpass}.asked`)]).toEqual(["git.failed", false]);
  await anonymous.stop();

  writeFileSync(tokenFile, "an-expired-token\n");
  for (const name of ["lane-worker", "reviewer"] as const)
    await stack.start(name, { LANEWAY_GIT_TOKEN_FILE: tokenFile });
  await stack.client.resume(id);
  expect((await stack.rest(id)).reason!.message).toContain("Authentication failed");

  writeFileSync(tokenFile, `${token}\n`);
  stack.agent.on("build", "{ env; git config --local --list; } > a.txt");
  await stack.client.resume(id);
  expect((await stack.rest(id)).state).toBe("done");
  expect(stack.repo.read("a.txt")).not.toMatch(/token|credential/i);
  expect(stack.repo.laneRefs()).toEqual([]);
});
