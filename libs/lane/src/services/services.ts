import { LaneFailure, type Service } from "@laneway/domain";
import { pause } from "@laneway/runtime";
import { note } from "../lane.ts";
import { endOfOutput } from "../reportable.ts";
import { inStep } from "../steps.ts";
import type { ShellFailure } from "../workbench/run-shell.ts";
import type { Workbench } from "../workbench/workbench.ts";
import { ServiceProcess } from "./service-process.ts";

const DEFAULT_READY_TIMEOUT_MS = 60_000;
/** How long it may take to notice that a daemon has died. */
const DEATH_NOTICE_MS = 750;
const RECOVERY_MS = 5000;

/** A service has died, or has not got ready. Whoever can show that a task's change is the cause reports that instead. */
export class ServiceFailure extends LaneFailure {
  constructor(
    readonly service: Service,
    readonly ending: ShellFailure,
    /** The commit that it ran on, and for how long. */
    readonly commit: string,
    readonly lastedMs: number,
  ) {
    const message = `The service \`${service.run}\` ${ending.how}.${endOfOutput(ending.output)}`;
    super({ code: "service.failed", message, output: ending.output, systemic: true });
  }
}

/** The plan's services, for one checkout of one lane. They end with the lane at the latest. */
export class Services {
  readonly #running: ServiceProcess[] = [];
  readonly #failed = new AbortController();
  #since = performance.now();
  #failure: ServiceFailure | null = null;

  constructor(private readonly bench: Workbench) {
    bench.lane.whenDone(() => this.stop());
  }

  /** Aborts when a service has failed, so that whatever needs it can stop. */
  get signal(): AbortSignal {
    return this.#failed.signal;
  }

  /** Starts each service once the one before it is ready. Null when all of them are. */
  async startAll(): Promise<ServiceFailure | null> {
    for (const service of this.bench.lane.assignment.settings.services ?? []) {
      await this.start(service);
      if (this.#failure) break;
    }
    return this.#failure;
  }

  /** Starts one service and waits until it is ready. It tells what the service has printed by then. */
  async start(service: Service): Promise<{ failure: ServiceFailure | null; output: string }> {
    const { lane, deadline } = this.bench;
    note(lane, `service: ${service.run}`);
    if (this.#running.length === 0) this.#since = performance.now();
    const running = new ServiceProcess(this.bench, service);
    this.#running.push(running);
    void running.ended.then((death) => this.#fail(service, death));

    const allowedMs = service.timeout ?? Math.min(DEFAULT_READY_TIMEOUT_MS, lane.assignment.settings.limits.idle);
    const withinMs = Math.max(1, Math.min(allowedMs, Math.ceil(deadline - performance.now())));
    const step = `starting the service ${service.run}`;
    this.#fail(service, await inStep(lane, "service", step, () => running.awaitReady(withinMs)));
    return { failure: this.#failure, output: running.output };
  }

  /** Does work that needs the services. If one has failed meanwhile, that is thrown, whatever became of the work. */
  async during<Result>(work: (serviceFailed: AbortSignal) => Promise<Result>): Promise<Result> {
    try {
      return await work(this.signal);
    } finally {
      this.#throwIfFailed();
    }
  }

  /**
   * Throws if a service has died, or is no longer ready. Call it before blaming a command that has failed: a client
   * learns of a server's death sooner than Laneway does.
   */
  async confirm(): Promise<void> {
    if (this.#running.length === 0) return;
    await pause(DEATH_NOTICE_MS, this.signal);
    for (const running of this.#running) {
      this.#throwIfFailed();
      this.#fail(running.service, await running.awaitReady(RECOVERY_MS));
    }
    this.#throwIfFailed();
  }

  /** Waits until the services have run for so long, and throws if one fails before that. */
  async outlast(ms: number): Promise<void> {
    const { signal } = this.bench.lane.lease;
    await pause(Math.max(0, this.#since + ms - performance.now()), AbortSignal.any([this.signal, signal]));
    signal.throwIfAborted();
    this.#throwIfFailed();
  }

  /** Last started, first stopped, since a later service may use an earlier one. */
  async stop(): Promise<void> {
    for (const running of this.#running.splice(0).toReversed()) await running.stop();
  }

  #throwIfFailed(): void {
    if (this.#failure) throw this.#failure;
  }

  /** Only the first failure counts, since it is likely to be the cause of any other. */
  #fail(service: Service, ending: ShellFailure | null): void {
    if (ending === null || this.#failure) return;
    const { lane, commit } = this.bench;
    note(lane, `the service ${service.run} ${ending.how}, and had printed:\n${ending.output}`);
    this.#failure = new ServiceFailure(service, ending, commit, performance.now() - this.#since);
    this.#failed.abort();
  }
}
