import { execFile } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const TOOLS = join(ROOT, "node_modules/.cache/laneway-deploy");

interface Options {
  input?: string;
  env?: Record<string, string | undefined>;
  cwd?: string;
}

/** Runs a program to its end. Rejects with all that it printed unless it succeeds. */
export function run([program, ...args]: string[], { input, env, cwd = ROOT }: Options = {}) {
  return new Promise<{ stdout: string; stderr: string }>((resolve, reject) => {
    const options = { cwd, env: { ...process.env, ...env }, maxBuffer: 2 ** 26 };
    const child = execFile(program!, args, options, (error, stdout, stderr) => {
      if (error) reject(new Error(`${program} ${args[0]} failed (${error.code}):\n${stdout}${stderr}`));
      else resolve({ stdout, stderr });
    });
    // A program that reads nothing may have ended already.
    child.stdin!.on("error", () => {}).end(input);
  });
}
