import { KeepErrors, postOf, subjects, type MessageContext } from "@laneway/bus";
import { noticesSchema, requestSchemas, type Notices, type Replies, type RequestOf } from "@laneway/domain";
import { Controller, StandardSchemaValidationPipe, UseFilters, UsePipes } from "@nestjs/common";
import { Ctx, EventPattern, MessagePattern, Payload } from "@nestjs/microservices";
import { Announcer } from "./announcer.ts";
import { LaneDesk } from "./lane-desk.ts";

@Controller()
@UseFilters(KeepErrors)
@UsePipes(new StandardSchemaValidationPipe())
export class BusController {
  constructor(
    private readonly desk: LaneDesk,
    private readonly announcer: Announcer,
  ) {}

  @MessagePattern(subjects.anyRequest("claim"))
  claim(
    @Payload({ schema: requestSchemas.claim }) request: RequestOf<"claim">,
    @Ctx() { subject }: MessageContext,
  ): Promise<Replies["claim"]> {
    return this.desk.claim(request, postOf(subject));
  }

  @MessagePattern(subjects.anyRequest("heartbeat"))
  heartbeat(
    @Payload({ schema: requestSchemas.heartbeat }) request: RequestOf<"heartbeat">,
  ): Promise<Replies["heartbeat"]> {
    return this.desk.heartbeat(request);
  }

  @MessagePattern(subjects.anyRequest("progress"))
  progress(@Payload({ schema: requestSchemas.progress }) request: RequestOf<"progress">): Promise<Replies["progress"]> {
    return this.desk.progress(request);
  }

  @MessagePattern(subjects.anyRequest("log"))
  log(@Payload({ schema: requestSchemas.log }) request: RequestOf<"log">): Promise<Replies["log"]> {
    return this.desk.log(request);
  }

  @MessagePattern(subjects.anyRequest("passes"))
  passes(@Payload({ schema: requestSchemas.passes }) request: RequestOf<"passes">): Promise<Replies["passes"]> {
    return this.desk.passes(request);
  }

  @MessagePattern(subjects.anyRequest("candidate"))
  candidate(
    @Payload({ schema: requestSchemas.candidate }) request: RequestOf<"candidate">,
  ): Promise<Replies["candidate"]> {
    return this.desk.candidate(request);
  }

  @MessagePattern(subjects.anyRequest("finish"))
  finish(@Payload({ schema: requestSchemas.finish }) request: RequestOf<"finish">): Promise<Replies["finish"]> {
    return this.desk.finish(request);
  }

  @EventPattern<string>(subjects.wake)
  wake(@Payload({ schema: noticesSchema }) notices: Notices): void {
    this.announcer.notify(notices);
  }
}
