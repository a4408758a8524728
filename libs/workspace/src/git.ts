import { setTimeout as sleep } from "node:timers/promises";
import { withinBounds } from "./git-bounds.ts";
import { GitError } from "./git-errors.ts";
import { launchGit, type Launched } from "./launch.ts";

export { GitError, GitInterrupted } from "./git-errors.ts";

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
const TIME_TO_REMOVE_LOCKS_MS = 1000;

/** Whatever a repository or a user has configured, git runs no hook and leaves nothing running behind it. */
const QUIET = [
  "core.hooksPath=/dev/null",
  "core.fsmonitor=false",
  "gc.auto=0",
  "maintenance.auto=false",
  "core.quotePath=false",
].flatMap((setting) => ["-c", setting]);

/**
 * Runs git in a session of its own: it has no terminal to prompt on, and a Ctrl-C cannot cut a save short. Within a
 * lane, the call also ends with the lane's bounds (see `withGitBounds`).
 */
export async function git(args: readonly string[], call: GitCall): Promise<GitOutput> {
  const {
    env,
    cwd = process.cwd(),
    input,
    answers = [],
    timeoutMs = DEFAULT_TIMEOUT_MS,
    maxBytes = Infinity,
    signal,
  } = call;
  signal?.throwIfAborted();
  const launched = launchGit({ args: [...QUIET, ...args], env, cwd, input, maxBytes });
  const stop = (): void => launched.kill("SIGTERM");
  signal?.addEventListener("abort", stop);
  const name = `git ${args[0]}`;
  const ending = await withinBounds(name, launched.ending, timeoutMs)
    .catch(async (interruption: unknown) => {
      await endGit(launched);
      throw interruption;
    })
    .finally(() => signal?.removeEventListener("abort", stop));

  const failure = (why: string): GitError => new GitError(`${name} ${why}`);
  if ("trouble" in ending) throw failure(`could not be run: ${ending.trouble}`);
  const { code, bytes, cut } = ending;
  const stderr = ending.stderr.trim();
  if (!cut && (code === null || (code !== 0 && !answers.includes(code)))) throw failure(`failed: ${stderr}`);
  return { code: code ?? 0, bytes, text: bytes.toString().replace(/\n$/, ""), stderr, cut };
}

/** On SIGTERM git removes its lock files. SIGKILL follows for whatever it has started that ignores the first signal. */
async function endGit(launched: Launched): Promise<void> {
  launched.kill("SIGTERM");
  await Promise.race([launched.ending, sleep(TIME_TO_REMOVE_LOCKS_MS, null, { ref: false })]);
  launched.kill("SIGKILL");
}

/** The items of `-z` output. */
export function fields(text: string): string[] {
  return text.split("\0").filter(Boolean);
}
