import type { Change } from "../lanes/assignment.ts";
import type { Task } from "../run/records.ts";

/** For a value that the life cycle has set by now. Its absence is a bug, and must not pass in silence. */
export function known<T>(value: T | null | undefined, what: string): T {
  if (value === null || value === undefined) throw new Error(`Expected ${what} to be known by now`);
  return value;
}

export function changeOf(task: Task): Change {
  const base = known(task.base, `the base of task ${task.id}`);
  return { base, work: task.work ?? base, ref: task.workRef };
}
