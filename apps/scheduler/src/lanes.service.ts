import {
  expireLane,
  finishLane,
  recordCandidate,
  recordProgress,
  releaseLane,
  runOfLane,
  sha256,
  stationOf,
  type Draft,
  type LeaseKey,
  type Replies,
  type RequestOf,
  type Rule,
} from "@laneway/domain";
import { SETTINGS } from "@laneway/service";
import {
  appendOutput,
  claimBestLane,
  Database,
  decideOnLane,
  exchangePasses,
  findPrunedRuns,
  forgetPrunedRuns,
  renewLease,
} from "@laneway/store";
import { Inject, Injectable } from "@nestjs/common";
import { Announcer } from "./announcer.ts";
import type { SchedulerSettings } from "./settings.ts";

/** Tokens are stored hashed, so that whoever can read the database still cannot speak for a lane. */
function leaseOf({ lane, token }: { lane: string; token: string }): LeaseKey {
  return { lane, tokenHash: sha256(token) };
}

/** Each thing that can happen to a lane: one store operation, then its announcement. */
@Injectable()
export class LanesService {
  constructor(
    private readonly database: Database,
    private readonly announcer: Announcer,
    @Inject(SETTINGS) private readonly settings: SchedulerSettings,
  ) {}

  /** The pool and the station come from the subject, which NATS vouches for, and not from the claimant. */
  async claim(
    { token, worker, kinds }: RequestOf<"claim">,
    address: { pool: string; station: string },
  ): Promise<Replies["claim"]> {
    const { answer, decision } = await claimBestLane(this.database, {
      pool: address.pool,
      kinds: kinds.filter((kind) => stationOf(kind) === address.station),
      worker,
      tokenHash: sha256(token),
      leaseMs: this.settings.leaseMs,
    });
    this.announcer.decided(decision);
    // One message wakes one worker. While there may be more to claim, each claim passes the word on.
    if (answer.status === "assigned" && decision && decision.run.tally.liveLanes > decision.run.lanesRunning) {
      this.announcer.startable(address.pool, answer.assignment.kind);
    }
    if (answer.status !== "assigned" || answer.assignment.kind !== "prepare") return answer;
    const prunedRuns = await findPrunedRuns(this.database, answer.assignment.run);
    return { ...answer, assignment: { ...answer.assignment, prunedRuns } };
  }

  async heartbeat(request: RequestOf<"heartbeat">): Promise<Replies["heartbeat"]> {
    return { standing: await renewLease(this.database, leaseOf(request), this.settings.leaseMs) };
  }

  async progress(request: RequestOf<"progress">): Promise<Replies["progress"]> {
    return {
      standing: await this.#decide(request.lane, (draft) => recordProgress(draft, leaseOf(request), request.progress)),
    };
  }

  async log(request: RequestOf<"log">): Promise<Replies["log"]> {
    const stored = await appendOutput(this.database, leaseOf(request), request);
    if (stored) this.announcer.logGrew(request.lane);
    return { stored };
  }

  async passes(request: RequestOf<"passes">): Promise<Replies["passes"]> {
    return { passed: await exchangePasses(this.database, leaseOf(request), request.record, request.ask) };
  }

  async candidate(request: RequestOf<"candidate">): Promise<Replies["candidate"]> {
    return {
      recorded: await this.#decide(request.lane, (draft) =>
        recordCandidate(draft, leaseOf(request), request.candidate),
      ),
    };
  }

  async finish(request: RequestOf<"finish">): Promise<Replies["finish"]> {
    const { lane, progress, result } = request;
    const accepted = await this.#decide(lane, (draft) => finishLane(draft, leaseOf(request), progress, result));
    if (accepted) this.announcer.logGrew(lane);
    if (accepted && result.code === "prepared")
      await forgetPrunedRuns(this.database, runOfLane(lane), result.sweptRuns ?? []);
    return { accepted };
  }

  expire(lane: string): Promise<void> {
    return this.#decide(lane, (draft) => expireLane(draft, lane));
  }

  release(lane: string): Promise<void> {
    return this.#decide(lane, (draft) => releaseLane(draft, lane));
  }

  async #decide<T>(lane: string, rule: (draft: Draft) => Rule<T>): Promise<T> {
    const { answer, decision } = await decideOnLane(this.database, lane, "scheduler", rule);
    this.announcer.decided(decision);
    return answer;
  }
}
