import { laneKindSchema, type Lane } from "@laneway/domain";
import { Counter, type Registry } from "prom-client";

/** What agents have spent, counted when their lane ends, however it ends. */
export class UsageMetrics {
  readonly #tokens: Counter<"pool" | "kind" | "type">;
  readonly #costUsd: Counter<"pool" | "kind">;

  constructor(registry: Registry, pools: readonly string[]) {
    const registers = [registry];
    this.#tokens = new Counter({
      name: "laneway_agent_tokens_total",
      help: "Tokens that the agents of ended lanes have used. Input leaves out the cached ones.",
      labelNames: ["pool", "kind", "type"],
      registers,
    });
    this.#costUsd = new Counter({
      name: "laneway_agent_cost_usd_total",
      help: "What the agents of ended lanes have cost, in US dollars, where that is known.",
      labelNames: ["pool", "kind"],
      registers,
    });
    for (const pool of pools) {
      for (const kind of laneKindSchema.options) {
        this.#costUsd.inc({ pool, kind }, 0);
        for (const type of ["input", "output", "cached"]) this.#tokens.inc({ pool, kind, type }, 0);
      }
    }
  }

  ended({ pool, kind, usage }: Lane): void {
    if (usage.cost_usd !== null) this.#costUsd.inc({ pool, kind }, usage.cost_usd);
    for (const [type, count] of Object.entries(usage.tokens ?? {})) this.#tokens.inc({ pool, kind, type }, count);
  }
}
