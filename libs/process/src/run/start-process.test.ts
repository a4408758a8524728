import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { describe, expect, test } from "vitest";
import { bubblewrap, noBubblewrap, noSandbox, run, scratchFolder, sh, start } from "../testing/programs.ts";
import { listPids } from "./process-table.ts";
import { spawnFailure } from "./spawn-failure.ts";

describe.for([
  { name: "without a sandbox", sandbox: noSandbox, skip: false },
  { name: "in bubblewrap", sandbox: bubblewrap, skip: noBubblewrap },
])("$name", ({ sandbox, skip }) => {
  describe.skipIf(skip)("a process", () => {
    test("gives its exit code and both outputs", async () => {
      expect(await run(sh("echo out; echo err >&2; exit 1"), { sandbox })).toEqual({
        exit: { kind: "exited", code: 1 },
        stdout: "out\n",
        stderr: "err\n",
      });
    });

    test("reports the signal that killed it", async () => {
      expect((await run(sh("kill -KILL $$"), { sandbox })).exit).toEqual({ kind: "killed", signal: "SIGKILL" });
    });

    test("gets only the given environment, which no command line shows", async () => {
      const value = `hush ${crypto.randomUUID()}\nline`;
      const program = start(sh("env; echo ready; read _"), { sandbox, env: { VALUE: value } });
      await program.printed("ready");
      const commandLines = listPids().map((pid) => {
        try {
          return readFileSync(`/proc/${pid}/cmdline`, "utf8");
        } catch {
          return "";
        }
      });
      program.stdin.end();
      const { stdout } = await program.result;
      expect(commandLines.some((line) => line.includes(value))).toBe(false);
      expect(stdout).toContain(`VALUE=${value}\n`);
      expect(stdout).not.toContain("VITEST");
    });

    test("receives a 1 MB input whole, and all of its output arrives", async () => {
      const input = "é0123456789\n".repeat(100_000);
      const program = start(["cat"], { sandbox });
      program.stdin.end(input);
      expect((await program.result).stdout === input).toBe(true);
    });

    test("can open its standard streams by name, also after its input has ended", async () => {
      const program = start(sh("cat /dev/stdin >/dev/stderr; cat /dev/stdin; echo out >/dev/stdout"), { sandbox });
      program.stdin.end("in");
      expect(await program.result).toEqual({ exit: { kind: "exited", code: 0 }, stdout: "out\n", stderr: "in" });
    });

    test("leaves no descriptor open here, however it ends", async () => {
      const endEveryWay = () =>
        Promise.all([
          start(["true"], { sandbox }).exited,
          run(["cat"], { sandbox }),
          run(["no-such-program"], { sandbox }),
          run(["true"], { sandbox, signal: AbortSignal.abort() }),
        ]);
      await endEveryWay();
      const before = readdirSync("/dev/fd").length;
      for (let round = 0; round < 5; round++) await endEveryWay();
      await expect.poll(() => readdirSync("/dev/fd").length).toBeLessThanOrEqual(before);
    });

    test("may leave its input unread", async () => {
      const program = start(["true"], { sandbox });
      await pipeline([Buffer.alloc(1e6), Buffer.alloc(1e6)], program.stdin);
      expect(await program.exited).toEqual({ kind: "exited", code: 0 });
    });

    test("ends although a child keeps its output open", async () => {
      expect(await run(sh("sleep 600 & echo done"), { sandbox })).toMatchObject({
        exit: { code: 0 },
        stdout: "done\n",
      });
    });

    test.for([
      { where: "in its group", prefix: [] },
      { where: "in its own session", prefix: ["setsid", "-w"] },
    ])("can act on SIGTERM when stopped, $where", async ({ prefix }) => {
      const script = sh("trap 'echo saved; exit 0' TERM; echo ready; while :; do sleep 0.05; done");
      // Outside a sandbox the program leads its session from the start.
      const program = start(sandbox.kind === "none" ? script : [...prefix, ...script], { sandbox, graceMs: 50_000 });
      await program.printed("ready");
      program.stop();
      expect(await program.result).toMatchObject({ exit: { kind: "stopped" }, stdout: "ready\nsaved\n" });
    });

    test("that ignores SIGTERM is killed after the grace", async () => {
      const abort = new AbortController();
      const program = start(sh("trap '' TERM; echo ready; sleep 600"), { sandbox, signal: abort.signal, graceMs: 20 });
      await program.printed("ready");
      abort.abort();
      expect(await program.exited).toEqual({ kind: "stopped" });
    });

    test("can be stopped at any moment of its start", async () => {
      for (let delayMs = 0; delayMs < 20; delayMs++) {
        const program = start(["sleep", "600"], { sandbox, graceMs: 600_000 });
        if (delayMs > 0) await new Promise((resolve) => setTimeout(resolve, delayMs));
        program.stop();
        expect(await program.exited).toEqual({ kind: "stopped" });
      }
    });

    test("is not started under an aborted signal", async () => {
      const result = await run(sh("echo ran"), { sandbox, signal: AbortSignal.abort() });
      expect(result).toMatchObject({ exit: { kind: "stopped" }, stdout: "" });
    });

    test("that is missing, not executable or lacks its interpreter fails for good", async () => {
      const folder = scratchFolder();
      writeFileSync(join(folder, "plain"), "#!/bin/sh\n");
      writeFileSync(join(folder, "orphan"), "#!/no/such/shell\n", { mode: 0o755 });
      for (const name of ["no-such-program", "--version", join(folder, "plain"), join(folder, "orphan")]) {
        const { exit } = await run([name], { sandbox });
        expect(exit).toEqual({ kind: "unspawnable", permanent: true, message: expect.stringContaining(name) });
      }
    });

    test("that only prints what a failed start would has still run", async () => {
      const { exit } = await run(sh("echo 'bwrap: execvp x: Permission denied' >&2; exit 1"), { sandbox });
      expect(exit).toEqual({ kind: "exited", code: 1 });
    });

    test("whose folder is missing may be tried again", async () => {
      const { exit } = await run(["true"], { sandbox, cwd: "/no/such/folder" });
      expect(exit).toEqual({
        kind: "unspawnable",
        permanent: false,
        message: expect.stringContaining("/no/such/folder"),
      });
    });

    test("is refused a NUL in a variable, without quoting the value", async () => {
      const { exit } = await run(["true"], { sandbox, env: { TOKEN: "hush\0--bind" } });
      expect(exit).toEqual({ kind: "unspawnable", permanent: true, message: expect.not.stringContaining("hush") });
    });
  });
});

test.for(["EAGAIN", "ENOMEM", "EMFILE"])("%s may pass", (code) => {
  const exit = spawnFailure(Object.assign(new Error(code), { code }), { argv: ["agent"], cwd: "/" });
  expect(exit).toEqual({ kind: "unspawnable", permanent: false, message: `Cannot start "agent": ${code}.` });
});
