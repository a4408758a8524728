import { parentPort, workerData } from "node:worker_threads";
import { Refusal, type RefusalText, type RefusalKind } from "@laneway/domain";
import { InvalidPlan, type PlacedProblem } from "@laneway/plan-file";
import { PLAN_JOBS, type JobName } from "./plan-jobs.ts";

export interface Job {
  name: JobName;
  input: unknown;
}

/** An error loses its class between threads, so a refusal travels as data. Any other error ends the thread. */
export type Outcome = { output: unknown } | { kind: RefusalKind; reason: RefusalText; problems?: PlacedProblem[] };

/** This module is imported lazily, so it is a file of its own in the bundle too. */
export const ENTRY = import.meta.url;

function perform({ name, input }: Job): Outcome {
  try {
    return { output: PLAN_JOBS[name](input as never) };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return {
      kind: error.kind,
      reason: error.reason,
      ...(error instanceof InvalidPlan && { problems: error.problems }),
    };
  }
}

if (workerData === "plan-thread") parentPort?.on("message", (job: Job) => parentPort?.postMessage(perform(job)));
