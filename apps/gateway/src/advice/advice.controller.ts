import type { Collection, RunReport } from "@laneway/api";
import { Controller } from "@nestjs/common";
import { Handles, type Call } from "../http/handles.ts";
import { AdviceService } from "./advice.service.ts";

@Controller()
export class AdviceController {
  constructor(private readonly advice: AdviceService) {}

  @Handles("ask")
  ask({ caller, body, headers }: Call<"ask">): Promise<RunReport> {
    return this.advice.ask(caller, body, headers["idempotency-key"]);
  }

  @Handles("getAnswers")
  answers({ run, query, reply }: Call<"getAnswers">): Promise<Collection> {
    return this.advice.answers(run, query.wait, reply);
  }

  @Handles("collectAnswers")
  collect({ caller, run, body, reply }: Call<"collectAnswers">): Promise<Collection> {
    return body.cancel_rest
      ? this.advice.close(caller, run, body.wait, reply)
      : this.advice.answers(run, body.wait, reply);
  }
}
