import type { Grant, RunReport, TaskReport } from "@laneway/api";
import { Bus, subjects } from "@laneway/bus";
import {
  normaliseRepo,
  noticesOf,
  planDigest,
  Refusal,
  requirePricedAgents,
  type Decision,
  type Draft,
  type Plan,
  type Rule,
} from "@laneway/domain";
import { newRunId } from "@laneway/runtime";
import { SETTINGS } from "@laneway/service";
import { budgetsOfCaller, Database, decide, findRunsOnTarget, readRun, readTask, storeRun } from "@laneway/store";
import { Inject, Injectable } from "@nestjs/common";
import { requirePlace } from "../access/authorise.ts";
import { requireAnotherApprover } from "../access/four-eyes.ts";
import type { GatewaySettings } from "../settings.ts";

export function repoOf({ repo }: Plan): string {
  if (repo !== undefined) return normaliseRepo(repo);
  throw new Refusal("invalid", {
    code: "plan.invalid",
    message: "A plan that is sent to a gateway must name its repository.",
    action: "Set `repo` to the repository's URL.",
  });
}

interface SubmitOptions {
  priority?: number;
  idempotencyKey?: string;
}

/** Each thing that a person can do to a run: one store operation, then a wake-up for the schedulers. */
@Injectable()
export class RunsService {
  constructor(
    private readonly database: Database,
    private readonly bus: Bus,
    @Inject(SETTINGS) private readonly settings: GatewaySettings,
  ) {}

  /** Refuses a plan that the caller may not run. Returns its repository. */
  requirePlaceFor(caller: Grant, plan: Plan): string {
    const repo = repoOf(plan);
    requirePlace(this.settings, caller, { repo, pool: plan.pool });
    return repo;
  }

  async submit(caller: Grant, plan: Plan, { priority, idempotencyKey }: SubmitOptions): Promise<RunReport> {
    const repo = this.requirePlaceFor(caller, plan);
    requirePricedAgents(plan, await budgetsOfCaller(this.database, caller.name));
    const submission = { id: newRunId(), plan, repo, priority, submittedBy: caller.name };
    const { answer: id, decision } = await storeRun(this.database, submission, idempotencyKey);
    this.#wake(decision);
    return readRun(this.database, id);
  }

  /** Submits the plan that `rule` makes from a run. Asking again gives the same new run, for as long as that stands. */
  async followUp(caller: Grant, run: string, rule: (draft: Draft) => Rule<Plan>): Promise<RunReport> {
    const { answer: plan } = await decide(this.database, run, caller.name, rule);
    for (let after = run; ;) {
      const report = await this.submit(caller, plan, { idempotencyKey: `follow-up ${after} ${planDigest(plan)}` });
      if (await this.#stands(report)) return report;
      after = report.id;
    }
  }

  async requireApprover(caller: Grant, run: string): Promise<void> {
    if (this.settings.approvers === "others") await requireAnotherApprover(this.database, caller, run);
  }

  async steerRun(caller: Grant, run: string, rule: (draft: Draft) => Rule): Promise<RunReport> {
    this.#wake((await decide(this.database, run, caller.name, rule)).decision);
    return readRun(this.database, run);
  }

  async steerTask(caller: Grant, run: string, task: string, rule: (draft: Draft) => Rule): Promise<TaskReport> {
    this.#wake((await decide(this.database, run, caller.name, rule)).decision);
    return readTask(this.database, run, task);
  }

  /** A later run on its target may have undone what it did. */
  async #stands({ id, state }: RunReport): Promise<boolean> {
    if (state !== "done") return state !== "cancelled";
    const [newest] = await findRunsOnTarget(this.database, id);
    return newest === id;
  }

  #wake(decision: Decision | null): void {
    if (decision) this.bus.publish(subjects.wake, noticesOf(decision));
  }
}
