import { Bus, inboxPrefix, NatsTransport } from "@laneway/bus";
import { troubleReporter, type Service, type ServiceOptions } from "@laneway/runtime";
import { createApp, serve } from "@laneway/service";
import { Database, findClaimedLanes } from "@laneway/store";
import { Announcer } from "./announcer.ts";
import { BudgetEnforcer } from "./budget-enforcer.ts";
import { BugContainment } from "./bug-containment.ts";
import { BusController } from "./bus.controller.ts";
import { ClaimsService } from "./claims.service.ts";
import { LanesService } from "./lanes.service.ts";
import { SchedulerMetrics } from "./metrics.ts";
import { Pruner } from "./pruner.ts";
import { RunAdmitter } from "./run-admitter.ts";
import { schedulerSettings } from "./settings.ts";
import { Sweeper } from "./sweeper.ts";
import { WatchTicker } from "./watch-ticker.ts";

const DEFAULT_PORT = 7471;

export interface SchedulerOptions extends ServiceOptions {
  /** False for a local stack that is there for one command, and must start no work that the command did not ask for. */
  ticksWatches?: boolean;
}

export async function startScheduler(options: SchedulerOptions): Promise<Service> {
  const { env, logger } = options;
  const settings = schedulerSettings(env, options.ticksWatches);
  const bus = new Bus(env, logger, inboxPrefix("scheduler"));
  const database = await Database.open(settings.databaseUrl);
  const app = await createApp(options, {
    probes: { postgres: () => database.check(), nats: () => bus.check() },
    settings,
    controllers: [BusController],
    providers: [
      { provide: Database, useValue: database },
      { provide: Bus, useValue: bus },
      Announcer,
      BudgetEnforcer,
      BugContainment,
      ClaimsService,
      LanesService,
      Pruner,
      RunAdmitter,
      SchedulerMetrics,
      Sweeper,
      WatchTicker,
    ],
  });
  // The workers of a local stack died with it, so there is no need to wait for their leases.
  if (options.local) for (const lane of await findClaimedLanes(database)) await app.get(LanesService).release(lane);

  app.connectMicroservice({
    strategy: new NatsTransport(bus, "schedulers", troubleReporter(logger, "answer workers")),
  });
  bus.open();
  return serve(app, options, { port: DEFAULT_PORT, connections: [bus, database] });
}
