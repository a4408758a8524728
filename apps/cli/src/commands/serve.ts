import { createLogger } from "@laneway/runtime";
import { EXIT, type ExitStatus } from "../exit-status.ts";
import { aborted, interruption } from "../interruption.ts";
import type { ServiceName } from "../groups/operate.ts";
import { type OutputOptions, printJson } from "../terminal/output.ts";

/** A service loads only its own code: a worker never loads the database's. */
const STARTERS = {
  gateway: async () => (await import("@laneway/gateway")).startGateway,
  scheduler: async () => (await import("@laneway/scheduler")).startScheduler,
  "lane-worker": async () => (await import("@laneway/lane-worker")).startLaneWorker,
  reviewer: async () => (await import("@laneway/reviewer")).startReviewer,
} satisfies Record<ServiceName, unknown>;

export default async function serve(name: ServiceName, { json }: OutputOptions): Promise<ExitStatus> {
  const stop = interruption();
  const start = await STARTERS[name]();
  const service = await start({ env: process.env, logger: createLogger(name, process.env) });
  if (json) printJson({ service: name, url: service.url });
  await aborted(stop);
  await service.stop();
  return EXIT.done;
}
