import { previewPlan, type Plan, type Preview, type RunReport } from "@laneway/domain";
import { readPlan } from "@laneway/plan-file";
import { Body, Controller, Headers, HttpCode, Post, type PipeTransform } from "@nestjs/common";
import { z } from "zod";
import { Who, type Caller } from "../access/token.guard.ts";
import { parse } from "../http/input.ts";
import { RunDesk } from "./run-desk.ts";

const asPlan: PipeTransform = {
  transform: (body: Buffer | undefined) => readPlan(body ?? Buffer.alloc(0), { name: "plan" }).plan,
};
const keySchema = z.string().min(1).max(255).optional();

@Controller("v1")
export class PlansController {
  constructor(private readonly desk: RunDesk) {}

  @Post("plans/preview")
  @HttpCode(200)
  preview(@Body(asPlan) plan: Plan): Preview {
    return previewPlan(plan);
  }

  @Post("runs")
  submit(
    @Who() caller: Caller,
    @Body(asPlan) plan: Plan,
    @Headers("idempotency-key") key?: string,
  ): Promise<RunReport> {
    return this.desk.submit(caller, plan, parse(keySchema, key, "Idempotency-Key"));
  }
}
