import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { Refusal } from "@laneway/domain";
import type { Job, Outcome } from "./thread-main.ts";

const MAX_HEAP_MB = 1024;

function tooMuch(what: string): Refusal {
  return new Refusal("too_large", {
    code: "plan.too_large",
    message: `The plan takes more ${what} than the gateway gives to one.`,
    action: "Split the work into several plans, or send the plan as JSON, which is quicker to read.",
  });
}

/** One thread that does one job at a time, within a time and a heap. A job that breaks either takes it down. */
export class PlanThread {
  readonly #worker: Worker;

  private constructor(entry: string) {
    const options = {
      workerData: "plan-thread",
      execArgv: [],
      resourceLimits: { maxOldGenerationSizeMb: MAX_HEAP_MB },
    };
    // Unbundled, as under test, the entry is TypeScript, which Node 20 cannot load by itself.
    const url = JSON.stringify(entry);
    const loadSource = `require("node:module").createRequire(${url})("jiti").createJiti(${url}).import(${url})`;
    this.#worker = entry.endsWith(".ts")
      ? new Worker(loadSource, { ...options, eval: true })
      : new Worker(new URL(entry), options);
    this.#worker.unref();
  }

  static async start(): Promise<PlanThread> {
    return new PlanThread((await import("./thread-main.ts")).ENTRY);
  }

  /** After a rejection the thread is gone. */
  async perform(job: Job, limitMs: number): Promise<Outcome> {
    const signal = AbortSignal.timeout(limitMs);
    try {
      this.#worker.postMessage(job);
      return ((await once(this.#worker, "message", { signal })) as [Outcome])[0];
    } catch (error) {
      await this.stop();
      if (signal.aborted) throw tooMuch("time");
      throw (error as NodeJS.ErrnoException).code === "ERR_WORKER_OUT_OF_MEMORY" ? tooMuch("memory") : error;
    }
  }

  async stop(): Promise<void> {
    await this.#worker.terminate();
  }
}
