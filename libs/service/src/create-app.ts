import "reflect-metadata";
import { messageOf, type Logger, type ServiceOptions } from "@laneway/runtime";
import { Module, type LoggerService, type Provider, type Type } from "@nestjs/common";
import { NestFactory } from "@nestjs/core";
import { FastifyAdapter, type NestFastifyApplication } from "@nestjs/platform-fastify";
import { Registry } from "prom-client";
import { HealthController, PROBES, type Probes } from "./health.controller.ts";
import { newRegistry } from "./process-metrics.ts";

/** Injects the service's `Logger`. */
export const LOGGER = Symbol("logger");
/** Injects the service's own settings. */
export const SETTINGS = Symbol("settings");

export interface AppParts {
  probes: Probes;
  settings: object;
  controllers?: Type[];
  providers: Provider[];
}

/** A task id may be 128 characters long, and the router's own limit is lower. */
const LONGEST_ROUTE_PARAMETER = 256;

@Module({})
class ServiceModule {}

function nestLogger(logger: Logger): LoggerService {
  return {
    log: (message: string) => logger.debug(message),
    warn: (message: string) => logger.warn(message),
    error: (error: unknown) => logger.error({ err: error }, messageOf(error)),
  };
}

export function createApp(
  { logger }: ServiceOptions,
  { probes, settings, controllers = [], providers }: AppParts,
): Promise<NestFastifyApplication> {
  const module = {
    module: ServiceModule,
    controllers: [HealthController, ...controllers],
    providers: [
      { provide: PROBES, useValue: probes },
      { provide: SETTINGS, useValue: settings },
      { provide: LOGGER, useValue: logger },
      { provide: Registry, useValue: newRegistry() },
      ...providers,
    ],
  };
  // An open event stream would otherwise keep the listener from closing.
  const adapter = new FastifyAdapter({
    forceCloseConnections: true,
    routerOptions: { maxParamLength: LONGEST_ROUTE_PARAMETER },
  });
  return NestFactory.create<NestFastifyApplication>(module, adapter, {
    logger: nestLogger(logger),
    bodyParser: false,
    abortOnError: false,
  });
}
