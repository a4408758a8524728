import {
  approveRun,
  approveRunRequestSchema,
  approveTask,
  approveTaskRequestSchema,
  cancelRun,
  pauseRun,
  resumeRun,
  retryRequestSchema,
  retryTask,
  skipRequestSchema,
  skipTask,
  type RetryRequest,
  type RunReport,
  type SkipRequest,
  type TaskReport,
} from "@laneway/domain";
import { Body, Controller, HttpCode, Param, Post } from "@nestjs/common";
import { Who, type Caller } from "../access/token.guard.ts";
import { idSchema, json, valid } from "../http/input.ts";
import { RunDesk } from "./run-desk.ts";

const id = valid(idSchema);

@Controller("v1/runs/:run")
export class SteeringController {
  constructor(private readonly desk: RunDesk) {}

  @Post("pause")
  @HttpCode(200)
  pause(@Who() caller: Caller, @Param("run", id) run: string): Promise<RunReport> {
    return this.desk.steerRun(caller, run, pauseRun);
  }

  @Post("resume")
  @HttpCode(200)
  resume(@Who() caller: Caller, @Param("run", id) run: string): Promise<RunReport> {
    return this.desk.steerRun(caller, run, resumeRun);
  }

  @Post("cancel")
  @HttpCode(200)
  cancel(@Who() caller: Caller, @Param("run", id) run: string): Promise<RunReport> {
    return this.desk.steerRun(caller, run, cancelRun);
  }

  @Post("approve")
  @HttpCode(200)
  approve(
    @Who() caller: Caller,
    @Param("run", id) run: string,
    @Body(json(approveRunRequestSchema)) { digest }: { digest: string },
  ): Promise<RunReport> {
    return this.desk.steerRun(caller, run, (draft) => approveRun(draft, digest));
  }

  @Post("tasks/:task/retry")
  @HttpCode(200)
  retryTask(
    @Who() caller: Caller,
    @Param("run", id) run: string,
    @Param("task", id) task: string,
    @Body(json(retryRequestSchema)) request: RetryRequest,
  ): Promise<TaskReport> {
    return this.desk.steerTask(caller, run, task, (draft) => retryTask(draft, task, request));
  }

  @Post("tasks/:task/skip")
  @HttpCode(200)
  skipTask(
    @Who() caller: Caller,
    @Param("run", id) run: string,
    @Param("task", id) task: string,
    @Body(json(skipRequestSchema)) request: SkipRequest,
  ): Promise<TaskReport> {
    return this.desk.steerTask(caller, run, task, (draft) => skipTask(draft, task, request));
  }

  @Post("tasks/:task/approve")
  @HttpCode(200)
  approveTask(
    @Who() caller: Caller,
    @Param("run", id) run: string,
    @Param("task", id) task: string,
    @Body(json(approveTaskRequestSchema)) { commit }: { commit: string },
  ): Promise<TaskReport> {
    return this.desk.steerTask(caller, run, task, (draft) => approveTask(draft, task, commit));
  }
}
