import { randomUUID } from "node:crypto";
import {
  mayArriveLate,
  noteIsWaiting,
  request,
  runNamedBy,
  subjects,
  type Bus,
  type StationAddress,
} from "@laneway/bus";
import {
  assignmentSchema,
  PROTECTED_BY,
  WORKER_CAPABILITIES,
  type LaneKind,
  type Replies,
  type RequestOf,
  type ScarceResource,
  type Station,
} from "@laneway/domain";
import { protectionOf } from "@laneway/process";
import { Loop, troubleReporter } from "@laneway/runtime";
import { refuseAssignment } from "./lease/refuse-assignment.ts";
import { SchedulerLease } from "./lease/scheduler-lease.ts";
import { runLane, type LaneHost } from "./run-lane.ts";
import { shortage } from "./slots/admission.ts";
import { ShortageReporter } from "./slots/shortage-reporter.ts";

const LOOK_AGAIN_MS = 500;
const FIRST_CLAIM_TIMEOUT_MS = 2000;
const LONGEST_CLAIM_TIMEOUT_MS = 16_000;
/** Services start in any order, so at first it is normal that no scheduler is listening. */
const START_PATIENCE_MS = 30_000;
/** How long a worker looks out for a lane that a claim has won after it timed out. */
const LATE_CLAIM_MS = 5 * 60_000;
const SLOT_IDLE_MS = 60 * 60_000;

/** Fills one station's slots with lanes. It is in the queue group only while it has room for another. */
export class StationRunner {
  readonly #address: StationAddress;
  readonly #running = new Map<SchedulerLease, Promise<void>>();
  /** Stops that overtook the reply to the claim in progress. */
  readonly #earlyStops = new Set<string>();
  #loop: Loop | undefined;
  #leaveQueueGroup: (() => void) | null = null;
  /** Kept until it has won a lane, so that a claim whose reply was lost gets that same lane when it is repeated. */
  #token = randomUUID();
  #unanswered = 0;
  /** Of the running lanes, those that only wait for something outside the machine. */
  #idleLanes = 0;
  #lateClaimUntil = 0;
  #mayBeWork = false;
  /** The run whose wake-up has ended this worker's idleness, unless anything else has happened since. */
  #wokenBy: string | undefined;
  #draining = false;
  #shortage: ScarceResource | null = null;
  readonly #shortages: ShortageReporter;

  constructor(
    readonly station: Station,
    readonly capacity: number,
    private readonly host: LaneHost,
    private readonly bus: Bus,
    private readonly onLaneEnd: (kind: LaneKind, code: string) => void,
  ) {
    this.#address = { pool: host.worker.settings.pool, station };
    this.#shortages = new ShortageReporter(bus, this.#address, host.worker.name);
  }

  get busy(): number {
    return this.#running.size - this.#idleLanes;
  }

  /** What keeps this worker from taking lanes although it has free slots. */
  get shortage(): string | null {
    return this.#shortage;
  }

  start(): void {
    this.bus.subscribe(subjects.stop(this.#address), (message) => this.#hearOfLane(message.string()));
    this.bus.onConnect(() => {
      for (const lease of this.#running.keys()) lease.beat();
      this.#lookForWork();
    });
    this.#loop = new Loop(
      LOOK_AGAIN_MS,
      () => this.#tick(),
      troubleReporter(this.host.logger, `claim ${this.station} lanes`, START_PATIENCE_MS),
    );
  }

  /** Claims nothing more, and has each lane save its work and finish. Heartbeats go on meanwhile. */
  async drain(): Promise<void> {
    this.#draining = true;
    this.#stayInQueueGroup(false);
    for (const lease of this.#running.keys()) lease.learn("stop");
    await this.#loop?.stop();
    // A claim that was never answered may hold a lane, which would otherwise wait for its lease to run out.
    if (this.#mayHoldUnknownLane) await this.#claim().catch(() => undefined);
    await Promise.all(this.#running.values());
    await this.host.slots.prune(0);
  }

  /** Gives up on lanes that could not be reported in time. */
  abandon(): void {
    for (const lease of this.#running.keys()) lease.end();
  }

  /** Nothing announces a lane that this worker's token holds already, so only another claim can find it. */
  get #mayHoldUnknownLane(): boolean {
    return this.#unanswered > 0 || performance.now() < this.#lateClaimUntil;
  }

  #lookForWork(wokenBy?: string): void {
    const wasIdle = !this.#mayBeWork && !this.#mayHoldUnknownLane;
    this.#wokenBy = wasIdle ? wokenBy : undefined;
    this.#mayBeWork = true;
    this.#loop?.wake();
  }

  async #tick(): Promise<void> {
    this.#mayBeWork ||= this.#mayHoldUnknownLane;
    while (this.#shouldClaim()) {
      this.#mayBeWork = false;
      await this.#claim();
    }
    await this.host.slots.prune(this.#shortage === "disk" ? 0 : SLOT_IDLE_MS);
  }

  #shouldClaim(): boolean {
    // A claim that was never answered may have won a lane, so it is repeated even when there is no room for another.
    if (this.#unanswered > 0) return !this.#draining;
    return this.#hasRoom() && this.#mayBeWork;
  }

  #hasRoom(): boolean {
    const low = shortage(this.host.worker.settings);
    if (low !== null && low !== this.#shortage)
      this.host.logger.warn({ station: this.station }, `${low} is low, so no lane is taken`);
    this.#shortage = low;
    this.#shortages.report(low);
    const hasRoom = !this.#draining && low === null && this.busy < this.capacity;
    this.#stayInQueueGroup(hasRoom);
    return hasRoom;
  }

  #stayInQueueGroup(stay: boolean): void {
    if (stay) {
      this.#leaveQueueGroup ??= this.bus.subscribe(
        subjects.startable(this.#address, "*"),
        (wakeUp) => this.#lookForWork(runNamedBy(wakeUp)),
        "workers",
      );
    } else {
      this.#leaveQueueGroup?.();
      this.#leaveQueueGroup = null;
    }
  }

  async #claim(): Promise<void> {
    const claim: RequestOf<"claim"> = {
      token: this.#token,
      worker: this.host.worker.name,
      kinds: Object.keys(this.host.handlers),
      capabilities: [...WORKER_CAPABILITIES, PROTECTED_BY + protectionOf(this.host.worker.sandbox)],
      wokenBy: this.#wokenBy,
    };
    this.#wokenBy = undefined;
    const timeoutMs = Math.min(FIRST_CLAIM_TIMEOUT_MS * 2 ** this.#unanswered, LONGEST_CLAIM_TIMEOUT_MS);
    const isRepeat = this.#mayHoldUnknownLane;
    this.#unanswered += 1;
    const asking = request(this.bus, this.#address, { name: "claim", payload: claim, timeoutMs });
    const reply = await asking.catch((error: unknown) => {
      if (mayArriveLate(error)) this.#lateClaimUntil = performance.now() + LATE_CLAIM_MS;
      throw error;
    });
    this.#unanswered = 0;
    if (reply.status !== "none") {
      this.#token = randomUUID();
      this.#lateClaimUntil = 0;
      this.#mayBeWork = true;
    }
    if (reply.status === "assigned") {
      const lease = this.#begin(reply, claim.token);
      // The lease began with the claim that won it, and a stop may have been announced since.
      if (isRepeat) lease.beat();
    }
    this.#earlyStops.clear();
  }

  #begin({ assignment, leaseMs }: Extract<Replies["claim"], { status: "assigned" }>, token: string): SchedulerLease {
    const lease = new SchedulerLease(this.bus, this.#address, assignment.lane, token, leaseMs);
    if (this.#draining || this.#earlyStops.has(JSON.stringify(lease.lane))) lease.learn("stop");
    const ended = this.#run(assignment, lease).then(() => {
      this.#running.delete(lease);
      this.#lookForWork();
    });
    this.#running.set(lease, ended);
    return lease;
  }

  async #run(given: unknown, lease: SchedulerLease): Promise<void> {
    const parsed = assignmentSchema.safeParse(given);
    if (!parsed.success) {
      const code = await refuseAssignment(lease, parsed.error);
      return this.host.logger.warn({ lane: lease.lane, code }, "could not read an assignment");
    }
    const { kind } = parsed.data;
    const code = await runLane({ ...this.host, onIdle: (isIdle) => this.#noteIdle(isIdle) }, parsed.data, lease);
    this.host.logger.info({ lane: lease.lane, kind, code }, "lane ended");
    this.onLaneEnd(kind, code);
  }

  #noteIdle(isIdle: boolean): void {
    this.#idleLanes += isIdle ? 1 : -1;
    this.#lookForWork();
  }

  /** The message is JSON. It is only compared, so one of an unknown shape does nothing. */
  #hearOfLane(message: string): void {
    if (this.#unanswered > 0) this.#earlyStops.add(message);
    for (const lease of this.#running.keys()) {
      if (message === JSON.stringify(lease.lane)) lease.learn("stop");
      if (message === JSON.stringify(noteIsWaiting(lease.lane))) lease.beat();
    }
  }
}
