import { subjects } from "@laneway/bus";
import { Database, findDiff, findRunDiffs, readEvents, readOutput, type OutputAddress } from "@laneway/store";
import { Controller } from "@nestjs/common";
import type { FastifyReply } from "fastify";
import { FeedStreamer, type Feed } from "../http/feed-streamer.ts";
import { Handles, type Call } from "../http/handles.ts";

@Controller()
export class FeedsController {
  constructor(
    private readonly database: Database,
    private readonly streamer: FeedStreamer,
  ) {}

  @Handles("followEvents")
  events({ run, headers, reply }: Call<"followEvents">): Promise<void> {
    const feed: Feed<unknown> = (after) => readEvents(this.database, run, after);
    return this.streamer.follow(reply, feed, subjects.events(run), headers["last-event-id"]);
  }

  @Handles("getLog")
  log({ run, lane, headers, reply }: Call<"getLog">): Promise<void> {
    const feed: Feed<string> = (after) => readOutput(this.database, { run, lane, stream: "log" }, after);
    return reply.request.headers.accept?.includes("text/event-stream")
      ? this.streamer.follow(reply, feed, subjects.log(lane), headers["last-event-id"])
      : this.streamer.copy(reply, [feed]);
  }

  @Handles("getDiff")
  async diff({ run, task, query, reply }: Call<"getDiff">): Promise<void> {
    const diff = await findDiff(this.database, run, task, query);
    await this.#copyPatches(reply, diff ? [diff] : []);
  }

  @Handles("getRunDiff")
  async runDiff({ run, reply }: Call<"getRunDiff">): Promise<void> {
    await this.#copyPatches(reply, await findRunDiffs(this.database, run));
  }

  #copyPatches(reply: FastifyReply, patches: readonly OutputAddress[]): Promise<void> {
    const feeds = patches.map(
      (patch): Feed<string> =>
        (after) =>
          readOutput(this.database, patch, after),
    );
    return this.streamer.copy(reply, feeds);
  }
}
