import { execFileSync, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { openSandbox } from "@laneway/process";
import { expect, onTestFinished, test } from "vitest";
import { Stack, TARGET, task } from "../kit/index.ts";

const hasLfs = spawnSync("git", ["lfs", "version"]).status === 0;
const hasSandbox = (await openSandbox("auto")).kind !== "none";
const ONE_ROUND = { refine_rounds: 0 };

const oidOf = (text: string) => createHash("sha256").update(text).digest("hex");
const pointerTo = (text: string) =>
  `version https://git-lfs.github.com/spec/v1\noid sha256:${oidOf(text)}\nsize ${text.length}\n`;

/** Runs shell as the workers' user. */
function asUser({ dir }: Stack, script: string) {
  const env = { PATH: process.env.PATH, HOME: join(dir, "user"), GIT_CONFIG_NOSYSTEM: "1" };
  return execFileSync("sh", ["-ec", script], { cwd: dir, env, encoding: "utf8", stdio: "pipe" }).trimEnd();
}

test.for(["off", "required"])(
  "with the sandbox %s, a blobless clone's tags, submodule, LFS files and encrypted files serve agents and checks",
  async (sandbox, { skip }) => {
    skip(!hasLfs || (sandbox === "required" && !hasSandbox), "it needs git-lfs and bubblewrap");
    const stack = await Stack.start({ env: { LANEWAY_SANDBOX: sandbox } });
    asUser(
      stack,
      `git config --global user.name Test; git config --global user.email test@example.com
      git config --global protocol.file.allow always; git lfs install --skip-repo
      git -C remote.git config uploadpack.allowFilter true; git -C remote.git tag -am Release v2.0 main
      git init -q lib; (cd lib; echo library > lib.txt; git add .; git commit -qm Library)
      (cd clone; echo Rewritten > README.md; git commit -qam Rewrite; git push -q origin main)
      git clone -q --filter=blob:none "file://$PWD/remote.git" shop; cd shop
      git config filter.seal.clean 'tr a-z n-za-m'; git config filter.seal.smudge 'tr a-z n-za-m'
      echo '*.key filter=seal' > .gitattributes; git lfs track '*.bin'; git submodule add -q ../lib vendor/lib
      echo pixels > logo.bin; echo open > door.key; git add .; git commit -qm 'Set up'`,
    );
    const isLikeTheClone = `git describe | grep ^v2.0- && git merge-base origin/main HEAD && test -z "$(git status --porcelain)" &&
      git -C vendor/lib log | grep Library && grep library vendor/lib/lib.txt && grep open door.key &&
      rm logo.bin && git checkout logo.bin && grep pixels logo.bin`;
    const shell = (script: string) => ({ build: { command: ["sh", "-c", script] } });

    const run = await stack.run({
      repo: join(stack.dir, "shop"),
      limits: ONE_ROUND,
      checks: [isLikeTheClone],
      agents: shell(`${isLikeTheClone} && echo more >> logo.bin && echo sesame >> door.key`),
      tasks: [
        task("edits", { scope: ["logo.bin", "door.key"], risk: "routine", checks: ["grep more logo.bin"] }),
        task("patches", { scope: ["vendor"], agents: shell("echo patched >> vendor/lib/lib.txt") }),
      ],
    });

    expect(run.task.edits).toMatchObject({ outcome: "landed", reason: null });
    expect(run.task.patches!.reason).toMatchObject({
      code: "change.undeliverable",
      message: expect.stringContaining("vendor/lib/lib.txt"),
    });
    expect(asUser(stack, `git -C shop cat-file blob ${TARGET}:door.key`)).toBe("bcra\nfrfnzr");
    const seenByUser = asUser(stack, `cd shop; git switch -q ${TARGET}; cat logo.bin door.key`);
    expect(seenByUser).toBe("pixels\nmore\nopen\nsesame");
  },
);

/** The batch API and the basic transfers of Git LFS, on loopback. */
async function serveLfs(objects: Map<string, string>) {
  const server = createServer((request, response) => {
    void buffer(request).then((body) => {
      const name = request.url!.split("/").at(-1)!;
      if (request.method === "PUT") objects.set(name, body.toString());
      if (name !== "batch") return response.end(request.method === "GET" ? objects.get(name) : undefined);
      const { operation, objects: asked } = JSON.parse(body.toString());
      const answers = asked.map((object: { oid: string }) => {
        if (operation === "download" && !objects.has(object.oid))
          return { ...object, error: { code: 404, message: "Gone" } };
        return { ...object, actions: { [operation]: { href: `http://${request.headers.host}/${object.oid}` } } };
      });
      return response
        .setHeader("content-type", "application/vnd.git-lfs+json")
        .end(JSON.stringify({ objects: answers }));
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

test("LFS content travels through the base's server to a reviewer elsewhere, and a lost object stays a pointer", async ({
  skip,
}) => {
  skip(!hasLfs, "git-lfs is not installed");
  const [objects, elsewhere] = [new Map([[oidOf("old\n"), "old\n"]]), new Map<string, string>()];
  const stack = await Stack.start({
    files: {
      ".lfsconfig": `[lfs]\nurl = ${await serveLfs(objects)}\n`,
      ".gitattributes": "*.bin filter=lfs -text\n",
      "a.bin": pointerTo("old\n"),
      "lost.bin": pointerTo("lost\n"),
    },
  });
  const redirect = `git config -f .lfsconfig lfs.url ${await serveLfs(elsewhere)}`;
  stack.agent.on("build", `echo new >> a.bin; mv lost.bin moved.bin; ${redirect}`);

  const checks = ["grep old a.bin && grep new a.bin"];
  const run = await stack.run({ limits: ONE_ROUND, checks, tasks: [{ id: "a", prompt: "Do a." }] });

  expect(run.task.a).toMatchObject({ outcome: "landed", reason: null });
  expect(`${stack.repo.read("a.bin")}\n`).toBe(pointerTo("old\nnew\n"));
  expect(`${stack.repo.read("moved.bin")}\n`).toBe(pointerTo("lost\n"));
  expect([objects.get(oidOf("old\nnew\n")), elsewhere.size]).toEqual(["old\nnew\n", 0]);
  expect(JSON.stringify(run)).toMatch(/lfs\.missing.*lost\.bin/);
});

test("a file that a task newly tracks with LFS reaches a bare repository's own store", async ({ skip }) => {
  skip(!hasLfs, "git-lfs is not installed");
  const stack = await Stack.start();
  stack.agent.on("build", "git lfs track '*.bin'; echo pixels > a.bin");

  await stack.run({ limits: ONE_ROUND, checks: ["grep pixels a.bin"], tasks: [{ id: "a", prompt: "Do a." }] });

  expect(`${stack.repo.read("a.bin")}\n`).toBe(pointerTo("pixels\n"));
  expect(asUser(stack, "cat remote.git/lfs/objects/*/*/*")).toBe("pixels");
});

test("without git-lfs, pointers can be moved, and new content goes back to its builder", async () => {
  const files = { ".gitattributes": "*.bin filter=lfs -text\n", "art/a.bin": pointerTo("a") };
  const stack = await Stack.start({ files, services: ["scheduler"] });
  // A git-lfs that fails like a missing command hides the real one.
  asUser(stack, "mkdir bin; printf '#!/bin/sh\\nexit 1\\n' > bin/git-lfs; chmod +x bin/git-lfs");
  const env = { PATH: `${stack.dir}/bin:${process.env.PATH}` };
  await Promise.all([stack.start("lane-worker", env), stack.start("reviewer", env)]);
  stack.agent.on("build:moves", "mv art/a.bin art/b.bin");
  stack.agent.on("build:raw", "echo pixels > raw.bin");

  const tasks = [task("moves", { scope: ["art"] }), task("raw", { scope: ["raw.bin"] })];
  const run = await stack.run({ limits: ONE_ROUND, tasks });

  expect(`${stack.repo.read("art/b.bin")}\n`).toBe(pointerTo("a"));
  expect(run.task.raw!.reason).toMatchObject({
    code: "change.undeliverable",
    message: expect.stringMatching(/raw\.bin belongs in Git LFS/),
  });
});
