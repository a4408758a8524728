import { reachesRepo, type Grant, type Page, type WatchReport, type WatchRequest } from "@laneway/api";
import { Bus, subjects } from "@laneway/bus";
import { isLocalRepo, known, noticesOf, requirePricedAgents, type Schedule, type WatchSubject } from "@laneway/domain";
import { newRunId } from "@laneway/runtime";
import { SETTINGS } from "@laneway/service";
import {
  addWatch,
  budgetsOfCaller,
  Database,
  findToken,
  findWatch,
  pageOf,
  readWatches,
  recordAct,
  removeWatch,
  watchNotFound,
  type PageRequest,
} from "@laneway/store";
import { Inject, Injectable } from "@nestjs/common";
import { OPERATOR } from "../access/authenticator.ts";
import { requirePlace, requirePool } from "../access/authorise.ts";
import { invalidRequest } from "../http/input.ts";
import { PlansService } from "../plans/plans.service.ts";
import { repoOf } from "../runs/runs.service.ts";
import type { GatewaySettings } from "../settings.ts";

function scheduleOf({ every, cron, timezone = "UTC" }: WatchRequest): Schedule {
  return cron === undefined ? { everyMs: known(every, "the watch's interval") } : { cron, timezone };
}

function subjectOf({ issues }: WatchRequest): WatchSubject {
  if (!issues) return { type: "plan" };
  return { type: "issues", labels: issues.labels ?? [], milestone: issues.milestone ?? null, held: [] };
}

/** A watch reaches no further than its maker does: its repository and pool are checked here, and never change. */
@Injectable()
export class WatchesService {
  constructor(
    private readonly database: Database,
    private readonly bus: Bus,
    private readonly plans: PlansService,
    @Inject(SETTINGS) private readonly settings: GatewaySettings,
  ) {}

  async add(caller: Grant, request: WatchRequest): Promise<WatchReport> {
    const subject = subjectOf(request);
    const bytes = Buffer.from(typeof request.plan === "string" ? request.plan : JSON.stringify(request.plan));
    const { plan, document } = await this.plans.perform(caller, "readForWatch", {
      bytes,
      forIssues: subject.type === "issues",
    });
    const repo = repoOf(plan);
    requirePlace(this.settings, caller, { repo, pool: plan.pool });
    if (subject.type === "issues" && isLocalRepo(repo))
      throw invalidRequest(`plan.repo: ${repo} is a folder, which has no issues. Name the repository by its URL.`);
    requirePricedAgents(plan, await budgetsOfCaller(this.database, caller.name));

    const id = newRunId();
    const watch = { name: request.name, subject, schedule: scheduleOf(request), plan: document, runs: [] };
    const token = await this.#tokenOf(caller);
    await addWatch(this.database, { ...watch, token }, { id, plan, repo, submittedBy: caller.name });
    await recordAct(this.database, { actor: caller.name, type: "watch.added", repo, message: request.name });
    return this.#report(id);
  }

  /** Watches that have ended may share a name, and a page never parts them. */
  async list(caller: Grant, query: PageRequest<string> & { ended: boolean }): Promise<Page<WatchReport>> {
    const { limit, cursor = "", ended } = query;
    const all = await readWatches(this.database, { ended });
    const visible = all.filter(({ name, repo }) => name > cursor && reachesRepo(caller, repo));
    const { items: names, next } = pageOf([...new Set(visible.map(({ name }) => name))], limit, (name) => name);
    return { items: visible.filter(({ name }) => names.includes(name)), next };
  }

  async remove(caller: Grant, name: string): Promise<WatchReport> {
    const watch = await findWatch(this.database, name);
    if (!watch || !reachesRepo(caller, watch.repo)) throw watchNotFound(name);
    requirePool(caller, watch.pool);
    for (const decision of await removeWatch(this.database, watch.id, caller.name))
      this.bus.publish(subjects.wake, noticesOf(decision));
    await recordAct(this.database, { actor: caller.name, type: "watch.removed", repo: watch.repo, message: name });
    return this.#report(watch.id);
  }

  async #tokenOf(caller: Grant): Promise<string | null> {
    if (caller === OPERATOR) return null;
    const token = await findToken(this.database, caller.name);
    if (token?.name !== caller.name) throw invalidRequest(`The token ${caller.name} has just been revoked.`);
    return token.id;
  }

  async #report(id: string): Promise<WatchReport> {
    return known((await readWatches(this.database, { id }))[0], "the watch's report");
  }
}
