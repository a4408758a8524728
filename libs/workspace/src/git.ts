import { spawn } from "node:child_process";

export type GitEnvironment = Readonly<Record<string, string | undefined>>;

export interface GitCall {
  env: GitEnvironment;
  cwd?: string;
  input?: string | Buffer;
  /** Exit codes, besides 0, that are answers and not errors. */
  answers?: readonly number[];
  timeoutMs?: number;
  /** Git is ended once it has printed this much, and `cut` is set. */
  maxBytes?: number;
  /** Git gets SIGTERM, on which it removes its lock files. */
  signal?: AbortSignal;
}

export interface GitOutput {
  code: number;
  bytes: Buffer;
  /** Standard output without its last line break. */
  text: string;
  stderr: string;
  cut: boolean;
}

const DEFAULT_TIMEOUT_MS = 10 * 60_000;
const STDERR_KEPT = 2000;

/** Whatever a repository or a user has configured, git runs no hook and leaves nothing running behind it. */
const QUIET = [
  "core.hooksPath=/dev/null",
  "core.fsmonitor=false",
  "gc.auto=0",
  "maintenance.auto=false",
  "core.quotePath=false",
].flatMap((setting) => ["-c", setting]);

export class GitError extends Error {
  override readonly name = "GitError";
}

/** Runs git in a session of its own: it has no terminal to prompt on, and a Ctrl-C cannot cut a save short. */
export function git(args: readonly string[], call: GitCall): Promise<GitOutput> {
  const { env, cwd, input, answers = [], timeoutMs = DEFAULT_TIMEOUT_MS, maxBytes = Infinity, signal } = call;
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const child = spawn("git", [...QUIET, ...args], { env, cwd, detached: true });
    const chunks: Buffer[] = [];
    let size = 0;
    let stderr = "";

    const end = (how: NodeJS.Signals = "SIGKILL"): void => {
      try {
        // The whole group, since SSH or a hook of a local remote may be what hangs.
        if (child.pid !== undefined) process.kill(-child.pid, how);
      } catch {
        // It has ended by itself.
      }
    };
    const fail = (why: string): void => reject(new GitError(`git ${args[0]} ${why}`));
    const timer = setTimeout(() => {
      end();
      fail(`did not finish within ${timeoutMs / 1000} s. ${stderr.trim()}`);
    }, timeoutMs);

    const stop = (): void => end("SIGTERM");
    signal?.addEventListener("abort", stop);
    const settle = (): void => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", stop);
    };

    child.on("error", (error) => {
      settle();
      fail(`could not be started: ${error.message}`);
    });
    // Out of file descriptors, the child has no pipes, and only the error above follows.
    if (!child.stdin) return;
    child.stdout.on("data", (chunk: Buffer) => {
      if (size <= maxBytes) chunks.push(chunk);
      size += chunk.length;
      if (size > maxBytes) end();
    });
    child.stderr.setEncoding("utf8").on("data", (text: string) => (stderr = (stderr + text).slice(-STDERR_KEPT)));
    child.stdin.on("error", () => undefined).end(input);
    child.on("close", (code) => {
      settle();
      const cut = size > maxBytes;
      if (!cut && (code === null || (code !== 0 && !answers.includes(code)))) return fail(`failed: ${stderr.trim()}`);
      const bytes = Buffer.concat(chunks).subarray(0, Math.min(size, maxBytes));
      resolve({ code: code ?? 0, bytes, text: bytes.toString().replace(/\n$/, ""), stderr: stderr.trim(), cut });
    });
  });
}

/** The items of `-z` output. */
export function fields(text: string): string[] {
  return text.split("\0").filter(Boolean);
}
