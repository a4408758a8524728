import { messageOf } from "@laneway/runtime";
import { Controller, Get, Header, Inject, Res, SetMetadata } from "@nestjs/common";
import type { FastifyReply } from "fastify";
import { Registry } from "prom-client";

/** What a service needs in order to work, by name. Each probe rejects with what is wrong. */
export type Probes = Record<string, () => Promise<unknown>>;
export const PROBES = Symbol("probes");

/** Marks routes that need no token. */
export const PUBLIC = Symbol("public");

const PROBE_TIMEOUT_MS = 2000;

async function ask(probe: () => Promise<unknown>): Promise<string> {
  let timer: NodeJS.Timeout | undefined;
  const silence = new Promise<string>((resolve) => (timer = setTimeout(resolve, PROBE_TIMEOUT_MS, "does not answer")));
  try {
    return await Promise.race([probe().then(() => "ok", messageOf), silence]);
  } finally {
    clearTimeout(timer);
  }
}

@Controller()
@SetMetadata(PUBLIC, true)
export class HealthController {
  constructor(
    @Inject(PROBES) private readonly probes: Probes,
    private readonly registry: Registry,
  ) {}

  /** Alive. A restart would not mend an absent Postgres or NATS, so they are left to `readyz`. */
  @Get("healthz")
  healthz(): { alive: true } {
    return { alive: true };
  }

  @Get("readyz")
  async readyz(@Res() reply: FastifyReply): Promise<void> {
    const checks = await Promise.all(
      Object.entries(this.probes).map(async ([name, probe]) => [name, await ask(probe)]),
    );
    const ready = checks.every(([, answer]) => answer === "ok");
    await reply.status(ready ? 200 : 503).send({ ready, checks: Object.fromEntries(checks) });
  }

  @Get("metrics")
  @Header("content-type", Registry.PROMETHEUS_CONTENT_TYPE)
  metrics(): Promise<string> {
    return this.registry.metrics();
  }
}
