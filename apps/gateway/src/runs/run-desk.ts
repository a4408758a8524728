import { randomInt } from "node:crypto";
import { Bus, subjects } from "@laneway/bus";
import {
  normaliseRepo,
  Refusal,
  repoAllowed,
  type Decision,
  type Draft,
  type Plan,
  type Rule,
  type RunReport,
  type TaskReport,
} from "@laneway/domain";
import { SETTINGS } from "@laneway/service";
import { Database, decide, readRun, readTask, storeRun } from "@laneway/store";
import { Inject, Injectable } from "@nestjs/common";
import type { Caller } from "../access/token.guard.ts";
import type { GatewaySettings } from "../settings.ts";

/** Without i, l, o and u, which are misread or spell words. */
const ID_ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz";

function newRunId(): string {
  return Array.from({ length: 12 }, () => ID_ALPHABET[randomInt(ID_ALPHABET.length)]).join("");
}

/** Each thing that a person can do to a run: one store operation, then a wake-up for the schedulers. */
@Injectable()
export class RunDesk {
  constructor(
    private readonly database: Database,
    private readonly bus: Bus,
    @Inject(SETTINGS) private readonly settings: GatewaySettings,
  ) {}

  async submit(caller: Caller, plan: Plan, idempotencyKey?: string): Promise<RunReport> {
    const submission = { id: newRunId(), plan, repo: this.#allowedRepo(plan), submittedBy: caller.name };
    const { answer: id, decision } = await storeRun(this.database, submission, idempotencyKey);
    this.#wake(decision);
    return readRun(this.database, id);
  }

  async steerRun(caller: Caller, run: string, rule: (draft: Draft) => Rule): Promise<RunReport> {
    this.#wake((await decide(this.database, run, caller.name, rule)).decision);
    return readRun(this.database, run);
  }

  async steerTask(caller: Caller, run: string, task: string, rule: (draft: Draft) => Rule): Promise<TaskReport> {
    this.#wake((await decide(this.database, run, caller.name, rule)).decision);
    return readTask(this.database, run, task);
  }

  #wake(decision: Decision | null): void {
    if (decision) this.bus.publish(subjects.wake, decision.notices);
  }

  #allowedRepo(plan: Plan): string {
    if (plan.repo === undefined) {
      const action = "Set `repo` to the repository's URL.";
      throw new Refusal("invalid", {
        code: "plan.invalid",
        message: "A plan that is sent to a gateway must name its repository.",
        action,
      });
    }
    const repo = normaliseRepo(plan.repo);
    if (this.settings.repos === "any" || repoAllowed(repo, this.settings.repos)) return repo;
    throw new Refusal("forbidden", {
      code: "repo.forbidden",
      message: `This gateway does not work on ${repo}.`,
      action: "Ask its operator to add the repository to LANEWAY_REPOS.",
    });
  }
}
