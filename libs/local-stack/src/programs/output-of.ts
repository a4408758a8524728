import { execFile, type ExecFileOptions } from "node:child_process";
import { promisify } from "node:util";

const LIMIT_MS = 5 * 60_000;

/** A program's standard output. Rejects if it is missing or fails. */
export async function outputOf(program: string, args: string[], options: ExecFileOptions = {}): Promise<string> {
  const { stdout } = await promisify(execFile)(program, args, { timeout: LIMIT_MS, ...options, encoding: "utf8" });
  return stdout;
}
