import { accountOf } from "@laneway/api";
import {
  admitRun,
  agentsOfLane,
  assignmentSchema,
  claimLane,
  expireLane,
  finishLane,
  heldLane,
  heldUntil,
  noticesOf,
  publishAssignment,
  recordCandidate,
  recordProgress,
  shownKindOf,
  WORKER_CAPABILITIES,
  type Assignment,
  type CandidateStack,
  type Lane,
  type LaneOrder,
  type LaneResult,
  type LeaseKey,
  type Progress,
  type Replies,
  type Rule,
  type Standing,
  type Station,
} from "@laneway/domain";
import { HOUR, MINUTE, SECOND } from "./agenda.ts";
import { send } from "./network.ts";
import type { World } from "./world.ts";

export const LEASE_MS = MINUTE;

type ClaimReply = { status: "assigned"; assignment: Assignment } | { status: "none" | "spent" };

export interface Subscriber {
  station: Station;
  wake(): void;
  stop(lane: string): void;
}

/** What the scheduler and its SQL do around the rules. A decision is atomic, so replicas need no model of their own. */
export class Scheduler {
  readonly subscribers: Subscriber[] = [];

  constructor(private readonly world: World) {
    world.agenda.every(
      () => 10 * SECOND,
      () => this.#sweep(),
    );
    world.listeners.push((decision) => {
      const notices = noticesOf(decision);
      for (const { station } of notices.startable) this.#announce(station);
      for (const { lane } of notices.stops) send(world, () => this.subscribers.forEach((worker) => worker.stop(lane)));
    });
  }

  claim(worker: string, station: Station, tokenHash: string, isReleased: boolean): ClaimReply {
    const { world } = this;
    const capabilities = isReleased ? [] : WORKER_CAPABILITIES;
    const isAble = ({ kind, needs }: Lane) => !isReleased || (shownKindOf(kind) === kind && needs.length === 0);
    const lane =
      [...world.store.lanes.values()].find((held) => held.tokenHash === tokenHash) ??
      this.#claimable()
        .filter((each) => each.station === station && isAble(each))
        .toSorted((a, b) => a.priority - b.priority || a.number - b.number)[0];
    if (!lane) return { status: "none" };
    const claim = { lane: lane.id, worker, capabilities, tokenHash, leaseMs: LEASE_MS };
    const outcome = world.decide(worker, (draft) => claimLane(draft, claim));
    if (outcome.status !== "assigned") return outcome;
    const assignment = assignmentSchema.parse(this.#complete(outcome.order));
    if (lane.state === "startable") world.observe("assigned", assignment);
    return { status: "assigned", assignment };
  }

  #complete(order: LaneOrder): Assignment {
    if (order.kind === "poll") return { ...order, everyMs: 15 * SECOND };
    if (order.kind !== "publish") return order;
    const { store, tasks } = this.world;
    const accounts = tasks.map((task) => {
      const verdicts = store.verdicts.filter(({ attempt }) => attempt !== null && attempt === task.attempt);
      return accountOf({ task, attempt: store.attemptOf(task), verdicts });
    });
    return publishAssignment(order, accounts);
  }

  heartbeat(lease: LeaseKey): Replies["heartbeat"] {
    return this.world.write("scheduler", function* (draft): Rule<Replies["heartbeat"]> {
      const lane = yield* heldLane(draft, lease);
      if (lane === null) return { standing: "lost", notes: [] };
      draft.lanes.change(lane, { expiresAt: new Date(draft.now.getTime() + LEASE_MS) });
      return { standing: lane.stopRequested ? "stop" : "held", notes: [...lane.notes] };
    }).answer;
  }

  progress(lease: LeaseKey, progress: Progress): Standing {
    const standing = this.world.decide("scheduler", (draft) => recordProgress(draft, lease, progress));
    if (standing !== "lost") this.world.observe("acknowledged", lease.lane, progress);
    return standing;
  }

  candidate(lease: LeaseKey, candidate: CandidateStack): boolean {
    return this.world.decide("scheduler", (draft) => recordCandidate(draft, lease, candidate));
  }

  finish(lease: LeaseKey, progress: Progress, result: LaneResult): boolean {
    const accepted = this.world.decide("scheduler", (draft) => finishLane(draft, lease, progress, result));
    if (accepted) this.world.observe("acknowledged", lease.lane, progress);
    return accepted;
  }

  #claimable(): Lane[] {
    const { now, liveLanes, store } = this.world;
    return liveLanes.filter(
      (lane) => lane.state === "startable" && lane.notBefore <= now && !heldUntil(agentsOfLane(lane), store.holds, now),
    );
  }

  #announce(station: Station): void {
    const { world } = this;
    for (const worker of this.subscribers) if (worker.station === station) send(world, () => worker.wake());
  }

  #sweep(): void {
    const { world } = this;
    if (world.weather.strikes("clockJump")) {
      const jumpMs = world.random.pick([-2 * MINUTE, -5 * SECOND, 2 * MINUTE, 13 * HOUR]);
      world.skewMs += jumpMs;
      world.note("clock", `jumps by ${jumpMs / SECOND}s`);
    }
    // Another run may hold the place for a while.
    if (world.run.status.state === "queued" && world.random.chance(0.7)) world.decide("scheduler", admitRun);
    for (const { id, expiresAt } of world.liveLanes) {
      if (expiresAt < world.now) world.decide("scheduler", (draft) => expireLane(draft, id));
    }
    for (const station of new Set(this.#claimable().map((lane) => lane.station))) this.#announce(station);
  }
}
