import type { Lane } from "@laneway/domain";
import { Counter, type Registry } from "prom-client";

/** A worker may warn with any code, and a label's values must be few. */
const CHECK_WARNINGS = ["check.flaky", "check.weakened"];

/** How landings fare at the gate, and how far its checks can be believed. */
export class GateMetrics {
  readonly #candidates: Counter<"pool" | "result">;
  readonly #warnings: Counter<"pool" | "code">;

  constructor(registry: Registry, pools: readonly string[]) {
    this.#candidates = new Counter({
      name: "laneway_candidates_checked_total",
      help: "Candidates whose checks ran to their end, by whether they were green or red.",
      labelNames: ["pool", "result"],
      registers: [registry],
    });
    this.#warnings = new Counter({
      name: "laneway_check_warnings_total",
      help: "Checks that have flaked, and accepted changes that need their own edits of the tests to pass.",
      labelNames: ["pool", "code"],
      registers: [registry],
    });
    for (const pool of pools) {
      for (const result of ["green", "red"]) this.#candidates.inc({ pool, result }, 0);
      for (const code of CHECK_WARNINGS) this.#warnings.inc({ pool, code }, 0);
    }
  }

  laneEnded({ pool, result }: Lane): void {
    if (result?.code === "verified") this.#candidates.inc({ pool, result: result.red ? "red" : "green" });
  }

  warned(pool: string, code: string): void {
    if (CHECK_WARNINGS.includes(code)) this.#warnings.inc({ pool, code });
  }
}
