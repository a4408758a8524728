import { z } from "zod";

const ms = (meaning: string): z.ZodNumber => z.number().describe(meaning);

/** Where a run's time went, or would go, along the chain of tasks that decides when it ends. */
export const timeBreakdownSchema = z.object({
  total_ms: z.number(),
  spent_ms: z
    .object({
      agents: ms("An agent was at work."),
      checks: ms("The checks ran."),
      setup: ms("The plan's setup, services, fix or generators ran."),
      workers: ms("A lane waited for a worker's slot."),
      backoff: ms("A lane waited out a failure, or a provider's limit."),
      people: ms("The run or the task was paused, parked, or waiting for an approval or a merge."),
      queue: ms("The run waited for other runs."),
      other: ms("Git, and Laneway itself."),
    })
    .describe("What the chain was doing. These add up to total_ms."),
  waited_ms: z
    .object({
      dependencies: ms("For a task that it depends on."),
      locks: ms("For a task whose scope overlaps its own."),
      slots: ms("For a place under parallel, or for a worker's slot."),
    })
    .describe("For how much of that same time a task of the chain was kept waiting, and for what."),
});
export type TimeBreakdown = z.infer<typeof timeBreakdownSchema>;
export type Activity = keyof TimeBreakdown["spent_ms"];
export type WaitCause = keyof TimeBreakdown["waited_ms"];

export function emptyBreakdown(): TimeBreakdown {
  return {
    total_ms: 0,
    spent_ms: { agents: 0, checks: 0, setup: 0, workers: 0, backoff: 0, people: 0, queue: 0, other: 0 },
    waited_ms: { dependencies: 0, locks: 0, slots: 0 },
  };
}

/** Counts a stretch of the chain. `cause` is why a later task was waiting for it, if one was. */
export function addTime(time: TimeBreakdown, lengthMs: number, activity: Activity, cause: WaitCause | null): void {
  time.total_ms += lengthMs;
  time.spent_ms[activity] += lengthMs;
  // No change to the plan's dependencies, scopes or places would have shortened these.
  if (activity === "people" || activity === "queue") return;
  if (activity === "workers") time.waited_ms.slots += lengthMs;
  else if (cause !== null) time.waited_ms[cause] += lengthMs;
}
