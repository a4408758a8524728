import { lookAtForge, type Decision } from "@laneway/domain";
import { statement, type Database, type Sql } from "../connection/database.ts";
import { decideLocked, lockRun } from "../runs/decide.ts";
import { nextTick } from "./schedule.ts";
import { planOfWatch, submitForWatch } from "./submit-for-watch.ts";
import { actorOf, changeWatch, HAS_LOST_ITS_TOKEN, keepsItsRights, withItsWatch } from "./watch-rows.ts";

/** A plan's tick stays due until its last run has ended, so that runs never pile up behind one that is stuck. */
const IS_DUE = `watches.due_at <= clock_timestamp() AND NOT (
  subject->>'type' = 'plan' AND EXISTS (SELECT FROM runs WHERE runs.id = ANY(watches.runs) AND runs.ended_at IS NULL)
)`;

const due = statement(`
  SELECT id FROM watches WHERE ended_at IS NULL AND (${IS_DUE} OR ${HAS_LOST_ITS_TOKEN}) ORDER BY due_at LIMIT 1000`);
const isDue = statement(`SELECT FROM watches WHERE id = $1 AND ${IS_DUE}`);

// A watch may look every minute for years, and only its last lanes are of any use.
const forgetOldLanes = statement(`
  WITH old_lanes AS (DELETE FROM lanes WHERE run_id = $1 AND state = 'ended' AND number < $2)
  DELETE FROM events WHERE run_id = $1`);

/** The watches that have a tick to make, or a token to end with. */
export async function findDueWatches(sql: Sql): Promise<string[]> {
  return (await sql.rows<{ id: string }>(due)).map(({ id }) => id);
}

/** Of any number of schedulers that find a watch due, the first to lock it makes the tick. */
export function tickWatch(database: Database, id: string, forgePollMs: number): Promise<Decision[]> {
  return database.transactionOnRun(id, async (transaction) => {
    const held = await withItsWatch(transaction, await lockRun(transaction, id));
    if (!(await keepsItsRights(held)) || (await transaction.rows(isDue, id)).length === 0) return held.decisions;

    const { watch, run, now } = held;
    const dueAt = nextTick(watch.schedule ?? { everyMs: forgePollMs }, watch.dueAt, now);
    if (watch.subject.type === "plan") await submitForWatch(held, planOfWatch(held));
    else {
      await transaction.rows(forgetOldLanes, id, run.tally.lanesOpened - 10);
      const { decision } = await decideLocked(transaction, held, actorOf(watch), lookAtForge);
      if (decision) held.decisions.push(decision);
    }

    const ticked = { lastTickAt: now };
    await changeWatch(
      held,
      dueAt ? { ...ticked, dueAt } : { ...ticked, endedAt: now, endedBecause: "Its last date has passed." },
    );
    return held.decisions;
  });
}
