import { durationSchema, Refusal } from "@laneway/domain";
import {
  countSetting,
  messageOf,
  pause,
  readSettings,
  type Environment,
  type Service,
  type ServiceOptions,
} from "@laneway/runtime";
import type { NestFastifyApplication } from "@nestjs/platform-fastify";
import { z } from "zod";

export interface Lifetime {
  port: number;
  /** Finishes the work in hand, while the listener and the connections are still open. */
  drain?: () => Promise<void>;
  /** Closed last. */
  connections: { close(): Promise<void> }[];
}

/** Under Kubernetes' default of 30 s, with room to exit. */
export function gracePeriodMs(env: Environment): number {
  return readSettings(env, { GRACE: durationSchema.prefault("25s") }).GRACE;
}

/** Starts the app. Nest's own shutdown has no deadline, so `stop` is one explicit drain that has. */
export async function serve(
  app: NestFastifyApplication,
  { env, logger }: ServiceOptions,
  lifetime: Lifetime,
): Promise<Service> {
  const close = async (): Promise<void> => {
    await lifetime.drain?.();
    await app.close();
    await Promise.all(lifetime.connections.map((connection) => connection.close()));
  };
  try {
    const graceMs = gracePeriodMs(env);
    const url = await listen(app, env, lifetime.port);
    logger.info({ url }, "listening");

    let stopping: Promise<void> | undefined;
    const stop = async (): Promise<void> => {
      logger.info("draining");
      const closed = new AbortController();
      await Promise.race([close().finally(() => closed.abort()), pause(graceMs, closed.signal)]);
      logger.info(closed.signal.aborted ? "stopped" : "stopped at the end of the grace period, with work in hand");
    };
    return { url, stop: () => (stopping ??= stop()) };
  } catch (error) {
    await close();
    throw error;
  }
}

async function listen(app: NestFastifyApplication, env: Environment, defaultPort: number): Promise<string> {
  const { HOST, PORT } = readSettings(env, {
    HOST: z.string().default("127.0.0.1"),
    PORT: countSetting(0).default(defaultPort),
  });
  await app.init();
  try {
    await app.listen(PORT, HOST);
  } catch (error) {
    const message = `Cannot listen on ${HOST}:${PORT}: ${messageOf(error)}`;
    throw new Refusal("unavailable", {
      code: "port.unavailable",
      message,
      action: "Set another LANEWAY_PORT or LANEWAY_HOST.",
    });
  }
  await app.startAllMicroservices();
  return app.getUrl();
}
