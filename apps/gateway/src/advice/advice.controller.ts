import type { Collection, RunReport } from "@laneway/domain";
import { Controller } from "@nestjs/common";
import { Handles, type Call } from "../http/handles.ts";
import { AdviceDesk } from "./advice-desk.ts";

@Controller()
export class AdviceController {
  constructor(private readonly desk: AdviceDesk) {}

  @Handles("ask")
  ask({ caller, body, headers }: Call<"ask">): Promise<RunReport> {
    return this.desk.ask(caller, body, headers["idempotency-key"]);
  }

  @Handles("getAnswers")
  answers({ run, query, reply }: Call<"getAnswers">): Promise<Collection> {
    return this.desk.answers(run, query.wait, reply);
  }

  @Handles("collectAnswers")
  collect({ caller, run, body, reply }: Call<"collectAnswers">): Promise<Collection> {
    return body.cancel_rest ? this.desk.close(caller, run, body.wait, reply) : this.desk.answers(run, body.wait, reply);
  }
}
