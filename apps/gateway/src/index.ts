import { Bus, inboxPrefix } from "@laneway/bus";
import type { Service, ServiceOptions } from "@laneway/runtime";
import { createApp, serve } from "@laneway/service";
import { Database } from "@laneway/store";
import { APP_FILTER } from "@nestjs/core";
import { Registry } from "prom-client";
import { Authenticator } from "./access/authenticator.ts";
import { guardRoutes, requireDeclaredPermissions } from "./access/guard-routes.ts";
import { TokensService } from "./access/tokens.service.ts";
import { TokensController } from "./access/tokens.controller.ts";
import { AdviceService } from "./advice/advice.service.ts";
import { AdviceController } from "./advice/advice.controller.ts";
import { AuditController } from "./audit/audit.controller.ts";
import { BudgetsController } from "./budgets/budgets.controller.ts";
import { BudgetsService } from "./budgets/budgets.service.ts";
import { GroupBudgets } from "./budgets/group-budgets.ts";
import { ConsoleController } from "./console/console.controller.ts";
import { ForgeWebhookController } from "./forge/forge-webhook.controller.ts";
import { FeedStreamer } from "./http/feed-streamer.ts";
import { requireHandlers } from "./http/handles.ts";
import { readBodiesAsBytes } from "./http/input.ts";
import { ProblemFilter } from "./http/problem.filter.ts";
import { protectReplies } from "./http/reply-headers.ts";
import { measureRequests } from "./http/request-metrics.ts";
import { Watcher } from "./http/watcher.ts";
import { LessonsController } from "./lessons/lessons.controller.ts";
import { OpenApiController } from "./openapi/openapi.controller.ts";
import { PlansService } from "./plans/plans.service.ts";
import { PlansController } from "./plans/plans.controller.ts";
import { FeedsController } from "./runs/feeds.controller.ts";
import { ReportsController } from "./runs/reports.controller.ts";
import { ReviewController } from "./runs/review.controller.ts";
import { RunsService } from "./runs/runs.service.ts";
import { SteeringController } from "./runs/steering.controller.ts";
import { gatewaySettings } from "./settings.ts";
import { SignInController } from "./sign-in/sign-in.controller.ts";
import { SignInService } from "./sign-in/sign-in.service.ts";
import { WatchesController } from "./watches/watches.controller.ts";
import { WatchesService } from "./watches/watches.service.ts";
import { WebhookDispatcher } from "./webhook/webhook-dispatcher.ts";

const DEFAULT_PORT = 7470;

export async function startGateway(options: ServiceOptions): Promise<Service> {
  const settings = gatewaySettings(options);
  const bus = new Bus(options.env, options.logger, inboxPrefix("gateway"));
  const database = await Database.open(settings.databaseUrl);
  const app = await createApp(options, {
    probes: { postgres: () => database.check(), nats: () => bus.check() },
    settings,
    controllers: [
      PlansController,
      ReportsController,
      ReviewController,
      FeedsController,
      SteeringController,
      AdviceController,
      LessonsController,
      TokensController,
      SignInController,
      BudgetsController,
      AuditController,
      WatchesController,
      ForgeWebhookController,
      OpenApiController,
      ConsoleController,
    ],
    providers: [
      { provide: Database, useValue: database },
      { provide: Bus, useValue: bus },
      { provide: APP_FILTER, useClass: ProblemFilter },
      AdviceService,
      Authenticator,
      BudgetsService,
      GroupBudgets,
      WebhookDispatcher,
      FeedStreamer,
      PlansService,
      RunsService,
      SignInService,
      TokensService,
      Watcher,
      WatchesService,
    ],
  });
  const server = app.getHttpAdapter().getInstance();
  requireDeclaredPermissions(server);
  requireHandlers(server);
  protectReplies(server);
  guardRoutes(server, app.get(Authenticator), database);
  readBodiesAsBytes(server);
  measureRequests(server, app.get(Registry));
  bus.open();
  const webhooks = app.get(WebhookDispatcher);
  return serve(app, options, { port: DEFAULT_PORT, drain: () => webhooks.stop(), connections: [bus, database] });
}
