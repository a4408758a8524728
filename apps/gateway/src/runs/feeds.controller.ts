import { subjects } from "@laneway/bus";
import { Database, findDiff, readEvents, readOutput } from "@laneway/store";
import { Controller, Get, Param, Query, Res } from "@nestjs/common";
import type { FastifyReply } from "fastify";
import { FeedStreamer, type Feed } from "../http/feed-streamer.ts";
import { idSchema, parse, positionSchema, valid } from "../http/input.ts";

const id = valid(idSchema);

function lastEventId({ request }: FastifyReply): number {
  return parse(positionSchema.default(0), request.headers["last-event-id"], "Last-Event-ID");
}

@Controller("v1/runs/:run")
export class FeedsController {
  constructor(
    private readonly database: Database,
    private readonly streamer: FeedStreamer,
  ) {}

  @Get("events")
  events(@Param("run", id) run: string, @Res() reply: FastifyReply): Promise<void> {
    return this.streamer.follow(
      reply,
      (after) => readEvents(this.database, run, after),
      subjects.events(run),
      lastEventId(reply),
    );
  }

  @Get("lanes/:lane/log")
  log(@Param("run", id) run: string, @Param("lane", id) lane: string, @Res() reply: FastifyReply): Promise<void> {
    const feed: Feed<string> = (after) => readOutput(this.database, { run, lane, stream: "log" }, after);
    const live = reply.request.headers.accept?.includes("text/event-stream");
    return live
      ? this.streamer.follow(reply, feed, subjects.log(lane), lastEventId(reply))
      : this.streamer.copy(reply, feed);
  }

  @Get("tasks/:task/diff")
  async diff(
    @Param("run", id) run: string,
    @Param("task", id) task: string,
    @Query("round", valid(positionSchema.min(1).optional())) round: number | undefined,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const diff = await findDiff(this.database, run, task, round);
    if (diff === null) await reply.type("text/plain; charset=utf-8").send("");
    else await this.streamer.copy(reply, (after) => readOutput(this.database, diff, after));
  }
}
