import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { onTestFinished } from "vitest";
import { until } from "../kit/index.ts";

/** A program that runs until it is stopped, or the test ends. */
export class Daemon {
  output = "";
  /** Resolves to its exit status. */
  readonly exited: Promise<number | null>;
  readonly #child: ChildProcess;
  #ended = false;

  constructor(
    readonly argv: string[],
    env: Record<string, string | undefined> = process.env,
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
