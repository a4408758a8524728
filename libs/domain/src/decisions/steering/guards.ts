import type { Run } from "../../records/run.ts";
import { isFinished } from "../../records/states.ts";
import type { Task } from "../../records/task.ts";
import { Refusal } from "../../refusal.ts";

export function wrongState(subject: Run | Task, action: string): Refusal {
  const noun = "runId" in subject ? "task" : "run";
  return new Refusal("conflict", {
    code: `${noun}.wrong_state`,
    message: `The ${noun} ${subject.id} is ${subject.status.state}.`,
    action,
  });
}

/** Finished runs never change, and neither does one that is being cancelled. */
export function requireOpen(run: Run): void {
  const action = "Submit a new run for whatever is left to do.";
  if (isFinished(run.status.state)) throw wrongState(run, action);
  if (run.halt?.into === "cancelled") {
    throw new Refusal("conflict", {
      code: "run.wrong_state",
      message: `The run ${run.id} is being cancelled.`,
      action,
    });
  }
}
