import type { RunReport, TaskReport } from "@laneway/api";
import {
  approveRun,
  approveTask,
  cancelRun,
  changeRun,
  pauseRun,
  planRedo,
  planRevert,
  resumeRun,
  retryTask,
  skipTask,
  syncRun,
  takeTask,
  tellTask,
} from "@laneway/domain";
import { Controller } from "@nestjs/common";
import { Handles, type Call } from "../http/handles.ts";
import { RunsService } from "./runs.service.ts";

@Controller()
export class SteeringController {
  constructor(private readonly runs: RunsService) {}

  @Handles("pauseRun")
  pause({ caller, run }: Call<"pauseRun">): Promise<RunReport> {
    return this.runs.steerRun(caller, run, pauseRun);
  }

  @Handles("resumeRun")
  resume({ caller, run }: Call<"resumeRun">): Promise<RunReport> {
    return this.runs.steerRun(caller, run, resumeRun);
  }

  @Handles("cancelRun")
  cancel({ caller, run }: Call<"cancelRun">): Promise<RunReport> {
    return this.runs.steerRun(caller, run, cancelRun);
  }

  @Handles("syncRun")
  sync({ caller, run }: Call<"syncRun">): Promise<RunReport> {
    return this.runs.steerRun(caller, run, syncRun);
  }

  @Handles("changeRun")
  change({ caller, run, body }: Call<"changeRun">): Promise<RunReport> {
    return this.runs.steerRun(caller, run, (draft) => changeRun(draft, body));
  }

  @Handles("approveRun")
  async approve({ caller, run, body }: Call<"approveRun">): Promise<RunReport> {
    await this.runs.requireApprover(caller, run);
    return this.runs.steerRun(caller, run, (draft) => approveRun(draft, body.digest));
  }

  @Handles("tellTask")
  tellTask({ caller, run, task, body }: Call<"tellTask">): Promise<TaskReport> {
    return this.runs.steerTask(caller, run, task, (draft) => tellTask(draft, task, body));
  }

  @Handles("takeTask")
  takeTask({ caller, run, task }: Call<"takeTask">): Promise<TaskReport> {
    return this.runs.steerTask(caller, run, task, (draft) => takeTask(draft, task, caller.name));
  }

  @Handles("revertTask")
  revertTask({ caller, run, task }: Call<"revertTask">): Promise<RunReport> {
    return this.runs.followUp(caller, run, (draft) => planRevert(draft, task));
  }

  @Handles("redoTask")
  redoTask({ caller, run, task, body }: Call<"redoTask">): Promise<RunReport> {
    return this.runs.followUp(caller, run, (draft) => planRedo(draft, task, body.note));
  }

  @Handles("retryTask")
  retryTask({ caller, run, task, body }: Call<"retryTask">): Promise<TaskReport> {
    return this.runs.steerTask(caller, run, task, (draft) => retryTask(draft, task, body));
  }

  @Handles("skipTask")
  skipTask({ caller, run, task, body }: Call<"skipTask">): Promise<TaskReport> {
    return this.runs.steerTask(caller, run, task, (draft) => skipTask(draft, task, body));
  }

  @Handles("approveTask")
  async approveTask({ caller, run, task, body }: Call<"approveTask">): Promise<TaskReport> {
    await this.runs.requireApprover(caller, run);
    return this.runs.steerTask(caller, run, task, (draft) => approveTask(draft, task, body.commit));
  }
}
