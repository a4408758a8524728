import { execFile, spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import { until } from "../kit/index.ts";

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

/** A program that runs until it is stopped, or the test ends. */
export class Daemon {
  output = "";
  /** Resolves to its exit status. */
  readonly exited: Promise<number | null>;
  readonly #child: ChildProcess;
  #ended = false;

  constructor(
    readonly argv: string[],
    env: Options["env"] = process.env,
  ) {
    this.#child = spawn(argv[0]!, argv.slice(1), { env, stdio: ["ignore", "pipe", "pipe"] });
    for (const stream of [this.#child.stdout!, this.#child.stderr!]) stream.on("data", (text) => (this.output += text));
    this.exited = once(this.#child, "exit").then(([status]) => {
      this.#ended = true;
      return status;
    });
    onTestFinished(async () => {
      await this.stop("SIGKILL");
    });
  }

  get isRunning() {
    return !this.#ended;
  }

  stop(signal: NodeJS.Signals = "SIGTERM") {
    this.#child.kill(signal);
    return this.exited;
  }

  /** Waits until the probe passes, and fails at once if the program ends first. */
  async until(probe: () => Promise<unknown>) {
    await until(() => {
      if (this.#ended) throw new Error(`${this.argv.join(" ")} has ended:\n${this.output.slice(-3000)}`);
      return probe().catch(() => false);
    });
  }

  answers(url: string) {
    return this.until(async () => (await fetch(url)).ok);
  }
}
