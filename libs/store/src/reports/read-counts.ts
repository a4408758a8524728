import { NO_TASKS, type TaskCounts } from "@laneway/api";
import type { Run } from "@laneway/domain";
import { statement, type Sql } from "../connection/database.ts";

// Most tasks of a large run are pending or have landed. Those are never read: they are what is left of the run's tally
// once the others have been counted. Each part of the statement is written to match a partial index.
const otherTasks = statement(`
  SELECT run_id AS run, state AS name, count(*)::integer AS count FROM tasks
  WHERE run_id = ANY($1) AND state IN ('building', 'reviewing') GROUP BY run_id, state
  UNION ALL
  SELECT run_id, 'landing', count(*)::integer FROM tasks WHERE run_id = ANY($1) AND state = 'delivered' GROUP BY run_id
  UNION ALL
  SELECT run_id, coalesce(outcome, state), count(*)::integer FROM tasks
  WHERE run_id = ANY($1) AND (state IN ('expanded', 'cancelled') OR outcome <> 'landed') GROUP BY run_id, state, outcome`);

interface Row {
  run: string;
  name: keyof TaskCounts;
  count: number;
}

/** Returns a function that gives the counts of each of these runs. They must have been read in the same snapshot. */
export async function taskCounter(sql: Sql, runs: readonly string[]): Promise<(run: Run) => TaskCounts> {
  const rows = await sql.rows<Row>(otherTasks, runs);
  return ({ id, tally }) => {
    const counts = { ...NO_TASKS, landing: tally.landing, needs_human: tally.parked, done: tally.done };
    for (const { run, name, count } of rows) if (run === id) counts[name] += count;
    counts.landed = tally.done - counts.unchanged - counts.answered - counts.split - counts.skipped;
    const underWay = tally.inFlight + counts.landing - tally.landing;
    counts.pending = tally.tasks - tally.done - underWay - tally.parked - counts.expanded - counts.cancelled;
    return counts;
  };
}
