import type { Check } from "@laneway/domain";
import {
  FileWatch,
  inStep,
  runSetup,
  Services,
  shellResult,
  Workbench,
  type FileChanges,
  type LaneContext,
  type ShellResult,
} from "@laneway/lane";
import { withMachineLock } from "@laneway/process";
import { redCommand, type Red } from "./red.ts";

/** What one command did to the files. `check` is null for `setup` and the start of the services. */
export interface Trace extends FileChanges {
  check: Check | null;
  output: string;
}

/** One run of a list of checks, on a fresh checkout. */
export interface Trial {
  red: Red | null;
  traces: Trace[];
}

export interface TrialOptions {
  /** Runs the remaining checks after one has failed. */
  keepGoing?: boolean;
  /** Picks those of a command's changes that are taken back before the next command runs. */
  undo?: (trace: Trace) => FileChanges;
}

/** A lane has one worktree, so each new checkout closes the one before. */
const openBenches = new WeakMap<LaneContext, CheckBench>();

/** A fresh checkout of one commit, in which checks run. A service that fails is thrown, as a `ServiceFailure`. */
export class CheckBench {
  readonly services: Services;
  readonly #files: FileWatch;

  private constructor(
    readonly bench: Workbench,
    private readonly isBase: boolean,
  ) {
    this.services = new Services(bench);
    this.#files = new FileWatch(bench.worktree, { wholeFolders: true });
  }

  static async open(lane: LaneContext, commit: string, base: string): Promise<CheckBench> {
    await openBenches.get(lane)?.services.stop();
    openBenches.delete(lane);
    const opened = new CheckBench(await Workbench.open(lane, commit, base), commit === base);
    openBenches.set(lane, opened);
    return opened;
  }

  get isOpen(): boolean {
    return openBenches.get(this.bench.lane) === this;
  }

  /** Runs `setup` and starts the services. Null when the worktree is ready. */
  async prepare(): Promise<Red | null> {
    const brokenSetup = await runSetup(this.bench);
    if (brokenSetup) return redCommand(null, brokenSetup);
    const brokenService = await this.services.startAll();
    if (brokenService) throw brokenService;
    return null;
  }

  /** Prepares the worktree, and runs the checks in order until one fails. */
  async trial(checks: readonly Check[], { keepGoing = false, undo }: TrialOptions = {}): Promise<Trial> {
    let red = await this.prepare();
    if (red) return { red, traces: [] };

    const traces: Trace[] = [];
    const record = async (trace: Trace): Promise<void> => {
      traces.push(trace);
      if (undo) await this.#files.undo(undo(trace));
    };
    await record(await this.traceSetup());
    for (const check of checks) {
      const { result, trace } = await this.run(check);
      await record(trace);
      if (result.status !== 0) red ??= redCommand(check, result);
      if (red && !keepGoing) break;
    }
    return { red, traces };
  }

  /** Call it before the first check, which would otherwise be blamed for what `setup` did. */
  async traceSetup(): Promise<Trace> {
    // Adding files is what `setup` is for, so only its changes to tracked files are of interest.
    const { rewritten } = await this.#files.look();
    return { check: null, rewritten, created: [], output: "" };
  }

  async run(check: Check): Promise<{ result: ShellResult; trace: Trace }> {
    const step = `${this.isBase ? "checking the base" : "checking"}: ${check.run}`;
    const result = await inStep(this.bench.lane, "check", step, () => this.#runWithRetries(check));
    return { result, trace: { check, ...(await this.#files.look()), output: result.output } };
  }

  async #runWithRetries(check: Check): Promise<ShellResult> {
    const { bench, services } = this;
    const runOnce = (): Promise<ShellResult> =>
      services.during((signal) => shellResult(bench, "check", { ...check, signal }));
    const runInTurn = (): Promise<ShellResult> =>
      check.lock === undefined ? runOnce() : withMachineLock(check.lock, bench.lane.lease.signal, runOnce);

    for (let retriesLeft = check.retries; ; retriesLeft -= 1) {
      const result = await runInTurn();
      if (result.status !== 0) await services.confirm();
      if (result.status === 0 || retriesLeft === 0) return result;
    }
  }
}
