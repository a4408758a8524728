import { Bus, inboxPrefix } from "@laneway/bus";
import { MAX_PLAN_BYTES } from "@laneway/domain";
import type { Service, ServiceOptions } from "@laneway/runtime";
import { createApp, serve } from "@laneway/service";
import { Database } from "@laneway/store";
import { APP_FILTER, APP_GUARD } from "@nestjs/core";
import type { FastifyInstance } from "fastify";
import { Registry } from "prom-client";
import { TokenGuard } from "./access/token.guard.ts";
import { FeedStreamer } from "./http/feed-streamer.ts";
import { ProblemFilter } from "./http/problem.filter.ts";
import { measureRequests } from "./http/request-metrics.ts";
import { FeedsController } from "./runs/feeds.controller.ts";
import { PlansController } from "./runs/plans.controller.ts";
import { ReportsController } from "./runs/reports.controller.ts";
import { RunDesk } from "./runs/run-desk.ts";
import { SteeringController } from "./runs/steering.controller.ts";
import { gatewaySettings } from "./settings.ts";

const DEFAULT_PORT = 7470;

/** A plan may be YAML, JSON or UTF-16 under any content type, so routes get their bodies as bytes. */
function keepBodiesRaw(server: FastifyInstance): void {
  server.removeAllContentTypeParsers();
  server.addContentTypeParser("*", { parseAs: "buffer", bodyLimit: MAX_PLAN_BYTES }, (_request, body, done) =>
    done(null, body),
  );
}

export async function startGateway(options: ServiceOptions): Promise<Service> {
  const settings = gatewaySettings(options);
  const bus = new Bus(options.env, options.logger, inboxPrefix("gateway"));
  const database = await Database.open(settings.databaseUrl);
  const app = await createApp(options, {
    probes: { postgres: () => database.check(), nats: () => bus.check() },
    settings,
    controllers: [PlansController, ReportsController, FeedsController, SteeringController],
    providers: [
      { provide: Database, useValue: database },
      { provide: Bus, useValue: bus },
      { provide: APP_GUARD, useClass: TokenGuard },
      { provide: APP_FILTER, useClass: ProblemFilter },
      FeedStreamer,
      RunDesk,
    ],
  });
  const server = app.getHttpAdapter().getInstance();
  keepBodiesRaw(server);
  measureRequests(server, app.get(Registry));
  bus.open();
  return serve(app, options, { port: DEFAULT_PORT, connections: [bus, database] });
}
