import type { StationAddress } from "@laneway/bus";
import {
  LANE_KINDS,
  laneKindSchema,
  publishAssignment,
  sha256,
  type Assignment,
  type LaneOrder,
  type Replies,
  type RequestOf,
} from "@laneway/domain";
import { SETTINGS } from "@laneway/service";
import {
  blameOn,
  briefWatchLane,
  claimBestLane,
  Database,
  findPrunedRuns,
  findRunsOnTarget,
  readTaskAccounts,
  recordShortage,
} from "@laneway/store";
import { Inject, Injectable } from "@nestjs/common";
import { Announcer } from "./announcer.ts";
import { BugContainment } from "./bug-containment.ts";
import type { SchedulerSettings } from "./settings.ts";

/** Each lane that cannot be assigned is put out of the way before the next try. A sweep announces what is left. */
const TRIES_PER_CLAIM = 4;

/** Gives workers their lanes. The pool and the station come from the subject, which NATS vouches for. */
@Injectable()
export class ClaimsService {
  constructor(
    private readonly database: Database,
    private readonly announcer: Announcer,
    private readonly bugs: BugContainment,
    @Inject(SETTINGS) private readonly settings: SchedulerSettings,
  ) {}

  async claim(request: RequestOf<"claim">, address: StationAddress): Promise<Replies["claim"]> {
    for (let tries = 0; tries < TRIES_PER_CLAIM; tries += 1) {
      try {
        return await this.#claimBest(request, address);
      } catch (error) {
        await this.bugs.contain(error);
      }
    }
    return { status: "none" };
  }

  async noteShortage({ worker, resource }: RequestOf<"shortage">, address: StationAddress): Promise<void> {
    await recordShortage(this.database, { ...address, worker }, resource);
  }

  async #claimBest(request: RequestOf<"claim">, address: StationAddress): Promise<Replies["claim"]> {
    const { leaseMs } = this.settings;
    const kinds = laneKindSchema.options.filter(
      (kind) => request.kinds.includes(kind) && LANE_KINDS[kind].station === address.station,
    );
    const { answer, decision } = await claimBestLane(this.database, {
      pool: address.pool,
      kinds,
      capabilities: request.capabilities,
      worker: request.worker,
      wokenBy: request.wokenBy,
      tokenHash: sha256(request.token),
      leaseMs,
    });
    await this.announcer.decided(decision);
    if (answer.status !== "assigned") return { status: answer.status };

    // One message wakes one worker. While there may be more to claim, each claim passes the word on.
    const { order } = answer;
    if (decision && decision.run.tally.liveLanes > decision.run.tally.runningLanes)
      this.announcer.startable(address, order.kind);
    const assignment = await this.#complete(order).catch((error: unknown) => {
      throw blameOn(error, order.run, order.lane);
    });
    return { status: "assigned", assignment, leaseMs };
  }

  /** Adds what is too much to read under the run's lock, or is no part of the run. */
  async #complete(order: LaneOrder): Promise<Assignment> {
    if (order.kind === "prepare") {
      const runsOnTarget = order.findsLanded ? await findRunsOnTarget(this.database, order.run) : undefined;
      return { ...order, prunedRuns: await findPrunedRuns(this.database, order.run), runsOnTarget };
    }
    if (order.kind === "watch")
      return { ...order, brief: await briefWatchLane(this.database, order.run), everyMs: this.settings.forgePollMs };
    if (order.kind === "poll") return { ...order, everyMs: this.settings.forgePollMs };
    if (order.kind !== "publish") return order;
    const wanted = order.pullRequestStage === null ? order.commentOn : null;
    return publishAssignment(order, await readTaskAccounts(this.database, order.run, wanted));
  }
}
