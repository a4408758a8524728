import { randomBytes } from "node:crypto";
import { rm, writeFile } from "node:fs/promises";
import { Client, type GatewayAddress } from "@laneway/client";
import { startNats, startPostgres } from "@laneway/local-stack";
import { createLogger, type Environment, type RunShells, type ServiceOptions } from "@laneway/runtime";
import { pauseIfWorking } from "./activity.ts";
import type { StackPaths } from "./paths.ts";
import { withoutAddresses } from "./settings.ts";
import type { Teardown } from "./teardown.ts";

export interface StackOptions {
  /** A resident stack stays with no command and no run. */
  resident: boolean;
  /** The gateway's port. Default: a free one. */
  port?: string;
  /** What becomes of the runs that were under way when the last stack ended. */
  interrupted: "pause" | "continue";
}

export interface StartedStack {
  address: GatewayAddress;
  /** Resolves to a server's last words when it exits. */
  serverExited: Promise<string>;
}

/** Starts the two servers and the four services, and leaves their stopping to `teardown`. */
export async function startStack(
  paths: StackPaths,
  options: StackOptions,
  shells: RunShells,
  teardown: Teardown,
): Promise<StartedStack> {
  const servers = teardown.together(
    startPostgres({ dataDir: paths.postgres, toolsDir: paths.tools }),
    startNats({ dir: paths.nats, toolsDir: paths.tools }),
  );
  const [[postgres, nats], code] = await Promise.all([servers, import("./service-code.ts")]);
  // The driver would otherwise obey a PGSSLMODE that is meant for another server. Lanes may need that, so it stays set.
  const databaseUrl = `${postgres.url}?sslmode=disable`;
  await code.migrate(databaseUrl);

  const token = randomBytes(32).toString("hex");
  const shared = {
    ...withoutAddresses(process.env),
    LANEWAY_HOME: paths.home,
    LANEWAY_NATS_URL: nats.url,
    LANEWAY_HOST: "127.0.0.1",
    LANEWAY_PORT: "0",
  };
  const database = { LANEWAY_DATABASE_URL: databaseUrl };
  const service = (name: string, own: Environment = {}): ServiceOptions => ({
    env: { ...shared, ...own },
    logger: createLogger(name, shared, paths.log),
    local: true,
  });

  const [gateway] = await teardown.together(
    code.startGateway(
      service("gateway", { ...database, LANEWAY_ADMIN_TOKEN: token, LANEWAY_PORT: options.port || "0" }),
    ),
    code.startScheduler({ ...service("scheduler", database), ticksWatches: options.resident }),
  );
  const address = { url: gateway.url, token };
  // No worker exists yet, so a stack that was started only to read spends nothing.
  if (options.interrupted === "pause") await pauseAll(new Client(address));

  const mirrors = new code.Mirrors(paths.mirrors, code.gitAccessOf(shared));
  await teardown.together(
    code.startLaneWorker({ ...service("lane-worker"), mirrors, shells }),
    code.startReviewer({ ...service("reviewer"), mirrors, shells }),
  );
  await teardown.together(publish(paths.address, address));
  return { address, serverExited: Promise.race([postgres.exited, nats.exited]) };
}

async function pauseAll(client: Client): Promise<void> {
  for (const run of await client.allRuns()) await pauseIfWorking(client, run);
}

async function publish(file: string, address: GatewayAddress): Promise<{ stop(): Promise<void> }> {
  await writeFile(file, `${JSON.stringify({ ...address, pid: process.pid })}\n`, { mode: 0o600 });
  return { stop: () => rm(file, { force: true }) };
}
