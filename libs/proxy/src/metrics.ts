import { Counter, Gauge, type Registry } from "prom-client";

const REQUEST_OUTCOMES = ["passed", "unreachable", "unknown_key", "unknown_endpoint", "stopped"] as const;
export type RequestOutcome = (typeof REQUEST_OUTCOMES)[number];

const HOST_OUTCOMES = ["allowed", "blocked"] as const;
export type HostOutcome = (typeof HOST_OUTCOMES)[number];

/** One worker's. No label holds a host or a model, since an agent chooses those. */
export class ProxyMetrics {
  readonly #requests = new Counter({
    name: "laneway_proxy_requests_total",
    help: "Agents' requests to their providers, by what the key proxy did with them.",
    labelNames: ["pool", "outcome"],
    registers: [],
  });
  readonly #openRequests = new Gauge({
    name: "laneway_proxy_open_requests",
    help: "Requests that the key proxy has passed on, and whose answer has not ended.",
    labelNames: ["pool"],
    registers: [],
  });
  readonly #hosts = new Counter({
    name: "laneway_proxy_host_checks_total",
    help: "Confined lanes' attempts to reach a host, by whether it was allowed.",
    labelNames: ["pool", "outcome"],
    registers: [],
  });

  constructor(private readonly pool: string) {
    // A series that begins above zero shows no increase.
    for (const outcome of REQUEST_OUTCOMES) this.#requests.inc({ pool, outcome }, 0);
    for (const outcome of HOST_OUTCOMES) this.#hosts.inc({ pool, outcome }, 0);
    this.#openRequests.set({ pool }, 0);
  }

  registerIn(registry: Registry): void {
    for (const metric of [this.#requests, this.#openRequests, this.#hosts]) registry.registerMetric(metric);
  }

  countRequest(outcome: RequestOutcome): void {
    this.#requests.inc({ pool: this.pool, outcome });
  }

  countHostCheck(outcome: HostOutcome): void {
    this.#hosts.inc({ pool: this.pool, outcome });
  }

  async whileOpen<Result>(request: () => Promise<Result>): Promise<Result> {
    this.#openRequests.inc({ pool: this.pool });
    try {
      return await request();
    } finally {
      this.#openRequests.dec({ pool: this.pool });
    }
  }
}
