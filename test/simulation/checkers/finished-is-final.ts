import assert from "node:assert/strict";
import { isFinished, isUndecided } from "@laneway/domain";
import type { Checker } from "./checker.ts";

/** A finished run or task, a decided candidate and an ended lane never change again, and no verdict ever does. */
export function finishedIsFinal(): Checker {
  const final = new Map<string, object>();
  const keep = (name: string, record: object, isFinal: boolean) => {
    if (final.has(name)) assert.deepEqual(record, final.get(name));
    if (isFinal) final.set(name, structuredClone(record));
  };
  return {
    name: "finished-is-final",
    decided({ run, tasks, verdicts, candidates, lanes }) {
      assert(!final.has("run"), "a decision changed a finished run");
      keep("run", run, isFinished(run.status.state));
      for (const task of tasks) keep(`task ${task.id}`, task, isFinished(task.status.state));
      for (const verdict of verdicts) keep(`verdict ${verdict.number}`, verdict, true);
      for (const candidate of candidates) keep(candidate.id, candidate, !isUndecided(candidate));
      for (const lane of lanes) keep(`lane ${lane.id}`, lane, lane.state === "ended");
    },
  };
}
