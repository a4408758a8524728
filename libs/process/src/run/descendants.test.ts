import { spawn } from "node:child_process";
import { randomInt } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { describe, expect, onTestFinished, test } from "vitest";
import { inOtherNode } from "../testing/other-node.ts";
import { bubblewrap, noBubblewrap, noSandbox, run, sh, start } from "../testing/programs.ts";
import { HAS_PROC, listPids, sendSignal } from "./process-table.ts";

/** A `sleep` that can be found from outside any pid namespace, by its odd length. */
function sleeper() {
  const seconds = `300.${randomInt(1e9)}`;
  const alive = () =>
    listPids().filter((pid) => {
      try {
        return readFileSync(`/proc/${pid}/cmdline`, "utf8") === `sleep\0${seconds}\0`;
      } catch {
        return false;
      }
    });
  onTestFinished(() => alive().forEach((pid) => sendSignal(pid, "SIGKILL")));
  const reaches = (count) => expect.poll(() => alive().length, { timeout: 30_000 }).toBe(count);
  return { command: `sleep ${seconds}`, seconds, alive, reaches };
}

const strays = (sleep) => [
  `${sleep} &`,
  `setsid ${sleep} &`,
  `(setsid sh -c '${sleep} &' >/dev/null 2>&1 &);`,
  `(env -i ${sleep} &);`,
  `bash -c 'set -m; env -i ${sleep} &';`,
  `setsid sh -c 'env -i setsid ${sleep} & wait' &`,
];

describe.skipIf(!HAS_PROC).for([
  { name: "without a sandbox", sandbox: noSandbox, skip: false },
  { name: "in bubblewrap", sandbox: bubblewrap, skip: noBubblewrap },
])("$name", ({ sandbox, skip }) => {
  describe.skipIf(skip)("no descendant outlives", () => {
    test.for(["an exit", "a stop"])("%s", async (ending) => {
      const sleep = sleeper();
      const program = start(sh(`${strays(sleep.command).join(" ")} read _`), { sandbox });
      await sleep.reaches(6);
      if (ending === "a stop") program.stop();
      else program.stdin.end();
      await program.exited;
      expect(sleep.alive()).toEqual([]);
    });

    test("a program that exits while its daemon is still starting", async () => {
      const sleep = sleeper();
      for (let round = 0; round < 30; round++) {
        await run(sh(`setsid sh -c 'setsid ${sleep.command} &' &`), { sandbox });
      }
      expect(sleep.alive()).toEqual([]);
    });

    test("a SIGKILL of the Node process, and other processes are spared", async () => {
      const [sleep, bystander] = [sleeper(), sleeper()];
      const spec = {
        argv: sh(`${strays(sleep.command).join(" ")} env -i setsid ${sleep.command} & wait`),
        cwd: "/",
        env: { PATH: "/usr/bin:/bin" },
        sandbox,
        confinement: { writable: [], readable: [], hidden: [] },
      };
      const { node } = await inOtherNode(`
        lib.startProcess({ ...${JSON.stringify(spec)}, signal: new AbortController().signal });
        console.log("started");`);
      start(["sleep", bystander.seconds], { sandbox });
      await Promise.all([sleep.reaches(7), bystander.reaches(1)]);
      node.kill("SIGKILL");
      await sleep.reaches(0);
      expect(bystander.alive()).toHaveLength(1);
    });

    test("its own program, while younger neighbours live on", async () => {
      const bystander = sleeper();
      const program = start(sh("echo ready; read _"), { sandbox });
      await program.printed("ready");
      start(["sleep", bystander.seconds], { sandbox });
      spawn("sleep", [bystander.seconds], { stdio: "ignore" });
      await bystander.reaches(2);
      program.stop();
      await program.exited;
      expect(bystander.alive()).toHaveLength(2);
    });
  });
});

describe.skipIf(!HAS_PROC)("an orphan with a new session and no marker", () => {
  async function leaveOrphan(sandbox) {
    const sleep = sleeper();
    const program = start(sh(`(env -i setsid ${sleep.command} &); echo out; read _`), { sandbox });
    await Promise.all([sleep.reaches(1), program.printed("out")]);
    program.stdin.end("\n");
    return { ...(await program.result), survivors: sleep.alive().length };
  }

  test("escapes without a sandbox, but cannot hold the output open", async () => {
    expect(await leaveOrphan(noSandbox)).toMatchObject({ exit: { code: 0 }, stdout: "out\n", survivors: 1 });
  });

  test.skipIf(noBubblewrap)("dies in bubblewrap", async () => {
    expect(await leaveOrphan(bubblewrap)).toMatchObject({ exit: { code: 0 }, survivors: 0 });
  });
});

test("the helper processes do not keep Node alive", async () => {
  const { node, printed } = await inOtherNode(`
    const spec = { argv: ["true"], cwd: "/", env: {}, signal: new AbortController().signal, sandbox: { kind: "none" } };
    await lib.startProcess(spec).exited;
    console.log((await lib.startProcess(spec).exited).kind);`);
  expect(printed).toBe("exited");
  expect(node.exitCode ?? (await once(node, "exit"))[0]).toBe(0);
});
