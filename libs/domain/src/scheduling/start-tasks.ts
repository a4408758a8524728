import type { Draft } from "../run/draft.ts";
import { byUrgency, isReady, type Task, type Urgency } from "../run/records.ts";
import type { Rule } from "../run/rule.ts";
import { StartRound } from "./start-round.ts";

/** Gives the run's free places to ready tasks. It reads them a page at a time, and skips queues that cannot move. */
export function* startTasks(draft: Draft): Rule {
  const { tally, settings } = draft.run;
  const places = settings.parallel - tally.inFlight;
  if (places <= 0 || tally.ready === 0) return;

  const round = new StartRound(yield* draft.holders(), places);
  let after: Urgency | null = null;
  for (let limit = Math.min(places, 8) + 1; ; limit *= 4) {
    const page: Page = yield* nextPage(draft, round, after, limit);
    for (const task of page.tasks) {
      const obstacle = round.offer(task);
      if (obstacle === null) start(draft, task);
      else if (obstacle.queue !== task.queue) draft.changeTask(task, { queue: obstacle.queue });
      if (round.isFull) return;
    }
    if (page.end === null) return;
    after = page.end;
  }
}

interface Page {
  tasks: Task[];
  /** Null on the last page. */
  end: Urgency | null;
}

/** The stored page, with the tasks that this very decision has made ready sorted into it. */
function* nextPage(draft: Draft, round: StartRound, after: Urgency | null, limit: number): Rule<Page> {
  const allKnown = draft.knownTasks.filter(isReady).length === draft.run.tally.ready;
  const stored = allKnown ? [] : yield* draft.storedReadyTasks({ after, skipQueues: [...round.skippable], limit });
  const end = stored[limit - 1] ?? null;
  const isOnPage = (task: Task): boolean =>
    isReady(task) && (after === null || byUrgency(task, after) > 0) && (end === null || byUrgency(task, end) <= 0);
  return { tasks: draft.knownTasks.filter(isOnPage).toSorted(byUrgency), end };
}

function start(draft: Draft, task: Task): void {
  draft.changeTask(task, { state: task.stage, queue: "", startedAt: task.startedAt ?? draft.now });
}
