import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { formatDuration, type Service } from "@laneway/domain";
import type { RunningProcess } from "@laneway/process";
import { pause } from "@laneway/runtime";
import type { ShellFailure } from "../workbench/run-shell.ts";
import { describeExit, lastLines, ShellOutput } from "../workbench/shell-output.ts";
import type { Workbench } from "../workbench/workbench.ts";

/**
 * Whatever a program has started is killed as soon as that program exits. So a service runs below this shell, which
 * stays until its input is closed. A daemon thus outlives the command that forked it, and a service that has been sent
 * SIGTERM gets the time to shut down. The shell makes the file `$2` once the command itself has exited.
 */
const KEEPER = `
trap 'stopping=yes' TERM
sh -c "$1" </dev/null
status=$?
trap '' TERM
if [ "$status" != 0 ] && [ -z "$stopping" ]; then exit "$status"; fi
true > "$2"
read -r _
`;

const LIFE_POLL_MS = 250;
const SHUTDOWN_POLL_MS = 20;
const FIRST_PROBE_PAUSE_MS = 50;
const LONGEST_PROBE_PAUSE_MS = 500;
const PROBE_LINES_SHOWN = 2;

/** One running service of a lane. */
export class ServiceProcess {
  readonly #keeper: RunningProcess;
  readonly #output: ShellOutput;
  readonly #exitMark: string;
  readonly #gone = new AbortController();
  #isStopping = false;
  /** Resolves once no process of the service is left: to how it died, or to null if it was told to stop. */
  readonly ended: Promise<ShellFailure | null>;

  constructor(
    private readonly bench: Workbench,
    readonly service: Service,
  ) {
    const { lease, masker } = bench.lane;
    this.#exitMark = join(bench.exchange, `service-${randomUUID()}`);
    const argv = ["sh", "-c", KEEPER, "laneway-service", service.run, this.#exitMark];
    this.#keeper = bench.start({ argv, role: "service", signal: lease.signal });
    this.#output = new ShellOutput(this.#keeper, masker);
    void this.#keeper.exited.then(() => this.#gone.abort());
    this.ended = this.#watch();
  }

  get output(): string {
    return this.#output.soFar();
  }

  /** Tries the `ready` command until it passes. Null once it has, and otherwise why it has not. */
  async awaitReady(withinMs: number): Promise<ShellFailure | null> {
    const { ready } = this.service;
    if (ready === undefined) return null;
    const giveUp = new AbortController();
    const timer = setTimeout(() => giveUp.abort(), withinMs);
    const signal = AbortSignal.any([giveUp.signal, this.#gone.signal, this.bench.lane.lease.signal]);
    let complaint = "";
    try {
      for (let tries = 0; !signal.aborted; tries += 1) {
        const { passed, output } = await this.#probe(ready, signal);
        if (passed) return null;
        complaint = lastLines(output, PROBE_LINES_SHOWN) || complaint;
        await pause(Math.min(FIRST_PROBE_PAUSE_MS * 2 ** tries, LONGEST_PROBE_PAUSE_MS), signal);
      }
    } finally {
      clearTimeout(timer);
    }
    this.bench.lane.lease.signal.throwIfAborted();
    const death = this.#gone.signal.aborted ? await this.ended : null;
    const output = [this.output.trimEnd(), complaint && `[ready] ${complaint}`].filter(Boolean).join("\n");
    return death ?? { how: `did not pass its \`ready\` command within ${formatDuration(withinMs)}`, output };
  }

  /** SIGTERM, and SIGKILL for what is still there a few seconds later. */
  async stop(): Promise<void> {
    this.#isStopping = true;
    this.#keeper.stop();
    const { signal } = this.#gone;
    while (!signal.aborted && this.#isRunning()) await pause(SHUTDOWN_POLL_MS, signal);
    this.#keeper.stdin.end();
    await this.#keeper.exited;
  }

  #isRunning(): boolean {
    return !existsSync(this.#exitMark) || this.#keeper.hasDescendants();
  }

  async #probe(ready: string, signal: AbortSignal): Promise<{ passed: boolean; output: string }> {
    const probe = this.bench.start({ argv: ["sh", "-c", ready], role: "service", signal });
    probe.stdin.end();
    const output = new ShellOutput(probe, this.bench.lane.masker);
    const exit = await probe.exited;
    return { passed: exit.kind === "exited" && exit.code === 0, output: output.whole() };
  }

  async #watch(): Promise<ShellFailure | null> {
    const { signal } = this.#gone;
    // One look at the process table can miss a daemon that is forking just then, so it takes two in a row.
    let emptyLooks = 0;
    while (!signal.aborted && emptyLooks < 2) {
      await pause(LIFE_POLL_MS, signal);
      emptyLooks = signal.aborted || this.#isRunning() ? 0 : emptyLooks + 1;
    }
    this.#keeper.stdin.end();
    const exit = await this.#keeper.exited;
    if (this.#isStopping || exit.kind === "stopped") return null;
    const how = emptyLooks > 0 ? "ended, and left nothing running" : describeExit(exit);
    return { how, output: this.#output.whole() };
  }
}
