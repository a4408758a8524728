import {
  expireLane,
  failureOverBug,
  finishLane,
  recordCandidate,
  recordProgress,
  releaseLane,
  runOfLane,
  sha256,
  type Draft,
  type LeaseKey,
  type Replies,
  type RequestOf,
  type Rule,
} from "@laneway/domain";
import { SETTINGS } from "@laneway/service";
import {
  appendOutput,
  blameOn,
  concernsWatch,
  Database,
  decideOnLane,
  exchangeFlakes,
  exchangePasses,
  finishForWatch,
  forgetPrunedRuns,
  loadConversation,
  renewLease,
  saveConversationPart,
  storableJson,
} from "@laneway/store";
import { Inject, Injectable } from "@nestjs/common";
import { Announcer } from "./announcer.ts";
import { BugContainment } from "./bug-containment.ts";
import type { SchedulerSettings } from "./settings.ts";

/** Tokens are stored hashed, so that whoever can read the database still cannot speak for a lane. */
function leaseOf({ lane, token }: { lane: string; token: string }): LeaseKey {
  return { lane, tokenHash: sha256(token) };
}

/** Each thing that can happen to a lane once it is open: one store operation, then its announcement. */
@Injectable()
export class LanesService {
  constructor(
    private readonly database: Database,
    private readonly announcer: Announcer,
    private readonly bugs: BugContainment,
    @Inject(SETTINGS) private readonly settings: SchedulerSettings,
  ) {}

  heartbeat(request: RequestOf<"heartbeat">): Promise<Replies["heartbeat"]> {
    return renewLease(this.database, leaseOf(request), this.settings.leaseMs);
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
    return { passed: await exchangePasses(this.database, leaseOf(request), request) };
  }

  async flakes(request: RequestOf<"flakes">): Promise<Replies["flakes"]> {
    return { known: await exchangeFlakes(this.database, leaseOf(request), request) };
  }

  async loadConversation(request: RequestOf<"load_conversation">): Promise<Replies["load_conversation"]> {
    const packed = await loadConversation(this.database, leaseOf(request));
    return { data: packed.toString("base64") };
  }

  async saveConversation(request: RequestOf<"save_conversation">): Promise<Replies["save_conversation"]> {
    const part = { ...request, data: Buffer.from(request.data, "base64") };
    return { stored: await saveConversationPart(this.database, leaseOf(request), part) };
  }

  async candidate(request: RequestOf<"candidate">): Promise<Replies["candidate"]> {
    return {
      recorded: await this.#decide(request.lane, (draft) =>
        recordCandidate(draft, leaseOf(request), request.candidate),
      ),
    };
  }

  async finish(request: RequestOf<"finish">): Promise<Replies["finish"]> {
    const { lane, progress } = request;
    const lease = leaseOf(request);
    // Rules look up what an agent has named, and Postgres refuses some text even in a question.
    const result = storableJson(request.result);
    let accepted: boolean;
    try {
      const finish = (draft: Draft): Rule<boolean> => finishLane(draft, lease, progress, result);
      accepted = await (concernsWatch(result) ? this.#finishForWatch(lane, finish) : this.#decide(lane, finish));
    } catch (error) {
      await this.bugs.contain(error, (draft, why) => finishLane(draft, lease, progress, failureOverBug(why, result)));
      return { accepted: true };
    }
    if (accepted) this.announcer.logGrew(lane);
    if (accepted && result.code === "prepared")
      await forgetPrunedRuns(this.database, runOfLane(lane), result.sweptRuns ?? []);
    return { accepted };
  }

  expire(lane: string): Promise<void> {
    return this.#decide(lane, (draft) => expireLane(draft, lane)).catch((error: unknown) => this.bugs.contain(error));
  }

  release(lane: string): Promise<void> {
    return this.#decide(lane, (draft) => releaseLane(draft, lane)).catch((error: unknown) => this.bugs.contain(error));
  }

  async #finishForWatch(lane: string, finish: (draft: Draft) => Rule<boolean>): Promise<boolean> {
    const { accepted, decisions } = await finishForWatch(this.database, lane, finish).catch((error: unknown) => {
      throw blameOn(error, runOfLane(lane), lane);
    });
    for (const decision of decisions) await this.announcer.decided(decision);
    return accepted;
  }

  async #decide<T>(lane: string, rule: (draft: Draft) => Rule<T>): Promise<T> {
    const { answer, decision } = await decideOnLane(this.database, lane, "scheduler", rule).catch((error: unknown) => {
      throw blameOn(error, runOfLane(lane), lane);
    });
    await this.announcer.decided(decision);
    return answer;
  }
}
