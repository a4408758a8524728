import { Draft } from "../../draft/draft.ts";
import { attemptNumber, type Attempt } from "../../records/attempt.ts";
import type { AttemptId } from "../../records/owner.ts";
import type { Task } from "../../records/task.ts";
import { changeTask } from "./task-status.ts";

/** `skipped` leaves room for so many that are begun before it. */
export function nextAttemptId({ id, attempt, contest }: Task, skipped = 0): AttemptId {
  const begun = [attempt ?? [], contest?.entrants.map((entrant) => entrant.attempt) ?? []].flat();
  const last = Math.max(0, ...begun.map((each) => attemptNumber({ id: each })));
  return `attempt:${id}:${last + skipped + 1}`;
}

/** Gives the task a line of work with nothing in it: its first, or one in place of `dropped`. */
export function beginAttempt(draft: Draft, task: Task, dropped?: Attempt): void {
  const id = nextAttemptId(task);
  draft.attempts.add({
    runId: task.runId,
    id,
    task: task.id,
    startedAt: dropped?.startedAt ?? draft.now,
    round: dropped?.round ?? 1,
    rung: dropped?.rung ?? 0,
    builders: [],
    tests: null,
    restartedByNote: dropped ? task.notes.length : null,
    author: null,
    // Its first builder chooses a new one. Until then, a follower's repeated claim may still ask for this.
    base: dropped?.base ?? null,
    landingsBefore: draft.run.tally.landings,
    beganOn: [],
    isStale: false,
    nextBase: null,
    work: null,
    handedIn: null,
    people: [],
    buildLanes: [],
    stackLanes: [],
    summary: null,
    evidence: null,
    rebuttals: [],
    triage: dropped?.triage ?? null,
    answer: null,
  });
  changeTask(draft, task, { attempt: id });
}
