import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { onTestFinished } from "vitest";
import { readText } from "../output/read-text.ts";
import type { Exit, ProcessSpec } from "../run/launch.ts";
import { type RunningProcess, startProcess } from "../run/start-process.ts";
import { openSandbox } from "../sandbox/open-sandbox.ts";

export const noSandbox = await openSandbox("off");
export const bubblewrap = await openSandbox(process.env.CI ? "required" : "auto");
export const noBubblewrap = bubblewrap.kind === "none";

type Result = { exit: Exit; stdout: string; stderr: string };
type Program = RunningProcess & { result: Promise<Result>; printed(text: string): Promise<string> };

export function sh(script: string, ...args: string[]): string[] {
  return ["sh", "-c", script, "sh", ...args];
}

export function scratchFolder(parent = "/tmp"): string {
  const folder = realpathSync(mkdtempSync(`${parent}/laneway-process-`));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function start(argv: string[], spec: Partial<ProcessSpec> = {}): Program {
  const running = startProcess({
    argv,
    cwd: "/",
    env: { PATH: "/usr/bin:/bin" },
    signal: new AbortController().signal,
    sandbox: noSandbox,
    confinement: { writable: [], readable: [], hidden: [] },
    ...spec,
  });
  onTestFinished(() => running.stop());
  const output = { stdout: "", stderr: "" };
  readText(running.stdout, (text) => (output.stdout += text));
  readText(running.stderr, (text) => (output.stderr += text));
  const printed = (text: string): Promise<string> =>
    new Promise((resolve, reject) => {
      const check = (): void => {
        if (output.stdout.includes(text)) resolve(output.stdout);
      };
      running.stdout.on("data", check);
      check();
      void running.exited.then((exit) => reject(new Error(`No "${text}": ${JSON.stringify({ exit, ...output })}`)));
    });
  return { ...running, printed, result: running.exited.then((exit) => ({ exit, ...output })) };
}

export function run(argv: string[], spec: Partial<ProcessSpec> = {}): Promise<Result> {
  const program = start(argv, spec);
  program.stdin.end();
  return program.result;
}
