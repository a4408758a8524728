import { agentAndModel, BUILT_IN_AGENTS, type Attempt, type Lane, type Verdict } from "@laneway/domain";
import { Counter, type Registry } from "prom-client";

/** Plans name agents and models freely, and each pair is four series in each pool. */
const MOST_MODELS = 20;

type Labels = Record<"pool" | "agent" | "model", string>;

/** Which builder earns its price: the figures of `laneway stats`, by agent and model. */
export class BuilderMetrics {
  readonly #landed: Counter<keyof Labels>;
  readonly #firstRounds: Counter<keyof Labels | "result">;
  readonly #costUsd: Counter<keyof Labels>;
  readonly #models = new Set<string>();

  constructor(registry: Registry) {
    const labelNames = ["pool", "agent", "model"] as const;
    const registers = [registry];
    this.#landed = new Counter({
      name: "laneway_builder_landed_tasks_total",
      help: "Tasks that have landed, by their last builder.",
      labelNames,
      registers,
    });
    this.#firstRounds = new Counter({
      name: "laneway_builder_first_rounds_total",
      help: "Times that a builder's first work at a task has been accepted or refused.",
      labelNames: [...labelNames, "result"],
      registers,
    });
    this.#costUsd = new Counter({
      name: "laneway_builder_cost_usd_total",
      help: "What ended build lanes have cost, in US dollars, where that is known.",
      labelNames,
      registers,
    });
  }

  /** Starts its series at 0, well before any of them can grow. */
  claimed({ kind, pool, agent }: Lane): void {
    if (kind !== "build" || agent === null) return;
    const labels = this.#labelsOf(pool, agent);
    this.#landed.inc(labels, 0);
    this.#costUsd.inc(labels, 0);
    for (const result of ["accepted", "refused"]) this.#firstRounds.inc({ ...labels, result }, 0);
  }

  ended({ kind, pool, agent, usage }: Lane): void {
    if (kind === "build" && agent !== null && usage.cost_usd !== null)
      this.#costUsd.inc(this.#labelsOf(pool, agent), usage.cost_usd);
  }

  judged(pool: string, { firstWorkOf, result }: Verdict): void {
    if (firstWorkOf !== null) this.#firstRounds.inc({ ...this.#labelsOf(pool, firstWorkOf), result });
  }

  landed(pool: string, { author, builders }: Attempt): void {
    const builder = builders.at(-1);
    if (author?.type === "agent" && builder) this.#landed.inc(this.#labelsOf(pool, builder.name));
  }

  /** A command's words may be private, and there is no end of them. */
  #labelsOf(pool: string, name: string): Labels {
    const { agent, model } = agentAndModel(name);
    if (!BUILT_IN_AGENTS.some((builtIn) => builtIn === agent)) return { pool, agent: "custom", model: "default" };
    if (model === null) return { pool, agent, model: "default" };
    if (this.#models.size < MOST_MODELS) this.#models.add(name);
    return { pool, agent, model: this.#models.has(name) ? model : "other" };
  }
}
