import type { RunPlan, RunReport } from "@laneway/api";
import { amendPlan, laneLimit, runDigest, shownStateOfRun, type Preview } from "@laneway/domain";
import { Database, readRunPlan } from "@laneway/store";
import { Controller } from "@nestjs/common";
import { requirePermission } from "../access/authorise.ts";
import { Handles, type Call } from "../http/handles.ts";
import { RunsService } from "../runs/runs.service.ts";
import { PlansService } from "./plans.service.ts";

@Controller()
export class PlansController {
  constructor(
    private readonly database: Database,
    private readonly runs: RunsService,
    private readonly plans: PlansService,
  ) {}

  @Handles("previewPlan")
  async preview({ caller, body, query }: Call<"previewPlan">): Promise<Preview> {
    if (query.for_submit === "true") {
      requirePermission(caller, "submit");
      this.runs.requirePlaceFor(caller, await this.plans.read(caller, body));
    }
    return this.plans.perform(caller, "preview", {
      bytes: body,
      agentTime: query.agent_time,
      checkTime: query.check_time,
    });
  }

  @Handles("submitRun")
  async submit({ caller, body, query, headers }: Call<"submitRun">): Promise<RunReport> {
    const plan = await this.plans.read(caller, body);
    return this.runs.submit(caller, plan, { ...query, idempotencyKey: headers["idempotency-key"] });
  }

  @Handles("amendPlan")
  async amend({ caller, run, body }: Call<"amendPlan">): Promise<RunReport> {
    const plan = await this.plans.read(caller, body);
    return this.runs.steerRun(caller, run, (draft) => amendPlan(draft, plan));
  }

  @Handles("getPlan")
  async plan({ caller, run: id }: Call<"getPlan">): Promise<RunPlan> {
    const { run, plan } = await readRunPlan(this.database, id);
    return {
      run: id,
      state: shownStateOfRun(run),
      digest: runDigest(run),
      base: run.base,
      base_commit: run.baseCommit,
      target: run.target,
      budget: { parallel: plan.parallel, cost_usd: plan.limits.cost_usd ?? null, lanes: laneLimit(run) },
      ...(await this.plans.perform(caller, "describe", plan)),
    };
  }

  @Handles("getPlanFile")
  async planFile({ caller, run, reply }: Call<"getPlanFile">): Promise<void> {
    const { plan } = await readRunPlan(this.database, run);
    const text = await this.plans.perform(caller, "write", plan);
    await reply.type("application/yaml; charset=utf-8").send(text);
  }
}
