import assert from "node:assert/strict";
import { isFinished } from "@laneway/domain";
import type { Checker } from "./checker.ts";

/** A finished run, a finished task and an ended lane never change again. */
export function finishedIsFinal(): Checker {
  const final = new Map<string, object>();
  const keep = (name: string, record: object, isFinal: boolean) => {
    if (final.has(name)) assert.deepEqual(record, final.get(name));
    if (isFinal) final.set(name, structuredClone(record));
  };
  return {
    name: "finished-is-final",
    decided({ run, tasks, lanes }) {
      assert(!final.has("run"), "a decision changed a finished run");
      keep("run", run, isFinished(run.state));
      for (const task of tasks) keep(`task ${task.id}`, task, isFinished(task.state));
      for (const lane of lanes) keep(`lane ${lane.id}`, lane, lane.state === "ended");
    },
  };
}
