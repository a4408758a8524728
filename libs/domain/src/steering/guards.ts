import { Refusal } from "../refusal.ts";
import type { Run, Task } from "../run/records.ts";
import { isFinished } from "../states.ts";

export function wrongState(subject: Run | Task, action: string): Refusal {
  const noun = "runId" in subject ? "task" : "run";
  return new Refusal("conflict", {
    code: `${noun}.wrong_state`,
    message: `The ${noun} ${subject.id} is ${subject.state}.`,
    action,
  });
}

/** Finished runs never change, and neither does one that is being cancelled. */
export function requireOpen(run: Run): void {
  const action = "Submit a new run for whatever is left to do.";
  if (isFinished(run.state)) throw wrongState(run, action);
  if (run.halt?.into === "cancelled") {
    throw new Refusal("conflict", {
      code: "run.wrong_state",
      message: `The run ${run.id} is being cancelled.`,
      action,
    });
  }
}
