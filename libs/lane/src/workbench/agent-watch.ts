import { formatDuration, type Failure } from "@laneway/domain";
import { pause } from "@laneway/runtime";
import { scanFiles } from "@laneway/workspace";
import type { Workbench } from "./workbench.ts";

/** Stops an agent that has run for too long, or has shown no sign of life for too long. */
export class AgentWatch {
  readonly #done = new AbortController();
  #lastSign = performance.now();
  /** The limit that it has run into. */
  overrun: Failure | null = null;

  constructor(
    private readonly bench: Workbench,
    stop?: AbortSignal,
  ) {
    const signal = stop ? AbortSignal.any([bench.lane.lease.signal, stop]) : bench.lane.lease.signal;
    if (signal.aborted) this.end();
    signal.addEventListener("abort", () => this.end(), { signal: this.#done.signal });
    void this.#watch();
  }

  /** Aborts when the agent has to stop, for a limit or because its lane does. */
  get signal(): AbortSignal {
    return this.#done.signal;
  }

  sawOutput(): void {
    this.#lastSign = performance.now();
  }

  end(): void {
    this.#done.abort();
  }

  async #watch(): Promise<void> {
    const { idle, timeout } = this.bench.lane.assignment.settings.limits;
    const { deadline } = this.bench;
    while (!this.signal.aborted) {
      // Files are looked at only when the output has fallen silent, so a talkative agent costs nothing.
      if (performance.now() - this.#lastSign >= idle) await this.#lookAtFiles();
      const now = performance.now();
      if (now >= deadline) this.#stop("agent.timeout", `The agent was still at work after ${formatDuration(timeout)}.`);
      if (now - this.#lastSign >= idle)
        this.#stop("agent.idle", `The agent printed nothing and changed no file for ${formatDuration(idle)}.`);
      await pause(Math.max(1, Math.min(deadline, this.#lastSign + idle) - now), this.signal);
    }
  }

  async #lookAtFiles(): Promise<void> {
    const { lastChangeMs } = await scanFiles(this.bench.worktree.dir);
    this.#lastSign = Math.max(this.#lastSign, performance.now() - Math.max(0, Date.now() - lastChangeMs));
  }

  #stop(code: Failure["code"], message: string): void {
    if (!this.signal.aborted) this.overrun = { code, message };
    this.end();
  }
}
