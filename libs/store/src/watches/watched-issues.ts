import { withdrawTask, type ResultOf, type TakenIssue, type TaskSpec } from "@laneway/domain";
import { statement, type Sql } from "../connection/database.ts";
import { toJsonb } from "../schema/row-sql.ts";
import { decideForWatch, extendOrSubmit, planOfWatch } from "./submit-for-watch.ts";
import { changeWatch, type LockedWatch } from "./watch-rows.ts";

// An issue has one row for its whole repository, which is what keeps any two watches, or ticks, from both building it.

const REPO = "(SELECT repo_identity FROM runs WHERE id = $1)";
const ITS_TASK = "(tasks.run_id, tasks.id) = (watched_issues.run_id, watched_issues.task)";
const IS_UNDONE = "(tasks.state = 'cancelled' OR tasks.outcome = 'skipped')";

const freeUndone = statement(`
  DELETE FROM watched_issues USING tasks WHERE repo_identity = ${REPO} AND watch_id IS NULL AND ${ITS_TASK} AND ${IS_UNDONE}`);

const noteOtherRuns = statement(`
  INSERT INTO watched_issues (repo_identity, issue, target, run_id, task)
  SELECT repo_identity, (spec->'issue')::bigint, target, runs.id, tasks.id FROM runs JOIN tasks ON tasks.run_id = runs.id
  WHERE repo_identity = ${REPO} AND runs.ended_at IS NULL AND spec ? 'issue' AND spec->>'mode' <> 'triage'
    AND ${IS_UNDONE} IS NOT TRUE
  ORDER BY 2 ON CONFLICT DO NOTHING`);

// A task that has been pruned with its run counts as done, so that an old issue is not built a second time.
const taken = statement(`
  SELECT issue::float8, target, watch_id IS NOT DISTINCT FROM $1 AS "isOwn",
    CASE WHEN ${IS_UNDONE} THEN 'undone' WHEN tasks.state <> 'done' THEN 'open' ELSE 'done' END AS standing
  FROM watched_issues LEFT JOIN tasks ON ${ITS_TASK} WHERE repo_identity = ${REPO}`);

const takenAmong = statement(`SELECT FROM watched_issues WHERE repo_identity = ${REPO} AND issue = ANY($2) LIMIT 1`);
const take = statement(`
  INSERT INTO watched_issues (repo_identity, issue, target, run_id, task, watch_id)
  SELECT ${REPO}, issue, $2, $3, id, $1 FROM jsonb_to_recordset($4) AS given(id text, issue bigint) ORDER BY issue`);
const ownRows = statement(`
  SELECT issue::float8, run_id AS run, task FROM watched_issues JOIN runs ON runs.id = run_id
  WHERE watch_id = $1 AND issue = ANY($2) ORDER BY run_id`);
const letGo = statement(
  "UPDATE watched_issues SET watch_id = NULL WHERE watch_id = $1 AND run_id = $2 AND task = ANY($3)",
);
const lockIssuesOfRepo = statement(`SELECT pg_advisory_xact_lock(hashtext('laneway.issues ' || ${REPO}))`);

/**
 * The issues of the watch's repository that have a task, from whichever run. One that no watch holds, and whose task has
 * come to nothing, is free to be taken again.
 */
export async function readTakenIssues(sql: Sql, watch: string): Promise<TakenIssue[]> {
  await sql.rows(lockIssuesOfRepo, watch);
  await sql.rows(freeUndone, watch);
  await sql.rows(noteOtherRuns, watch);
  return sql.rows(taken, watch);
}

export async function actOnIssues(
  held: LockedWatch,
  { batches, dropped, held: waiting }: ResultOf<"found_issues">,
): Promise<void> {
  const { transaction, watch } = held;
  if (watch.subject.type !== "issues") return;
  await changeWatch(held, { subject: { ...watch.subject, held: waiting } });
  if (batches.length + dropped.length === 0) return;

  await transaction.rows(lockIssuesOfRepo, watch.id);
  await transaction.rows(noteOtherRuns, watch.id);
  await stopDropped(held, dropped);
  for (const batch of batches) {
    const plan = planOfWatch(held, batch);
    // Someone else has taken one since the lane was told. The next look will find what is left of the batch.
    if (await isAnyTaken(held, plan.tasks)) continue;
    const run = await extendOrSubmit(held, plan);
    await transaction.rows(
      take,
      watch.id,
      plan.target,
      run,
      toJsonb(plan.tasks.map(({ id, issue }) => ({ id, issue }))),
    );
  }
}

async function isAnyTaken({ transaction, watch }: LockedWatch, tasks: readonly TaskSpec[]): Promise<boolean> {
  const issues = tasks.map(({ issue }) => issue);
  return (await transaction.rows(takenAmong, watch.id, issues)).length > 0;
}

/** The watch lets go of their dependents too, so that those are taken again if they can be built after all. */
async function stopDropped(held: LockedWatch, issues: readonly number[]): Promise<void> {
  const { transaction, watch } = held;
  const rows = await transaction.rows<{ issue: number; run: string; task: string }>(ownRows, watch.id, issues);
  for (const { issue, run, task } of rows) {
    const why = `Issue #${issue} has been closed, or is no longer selected.`;
    const withdrawn = await decideForWatch(held, run, (draft) => withdrawTask(draft, task, why));
    await transaction.rows(letGo, watch.id, run, [task, ...withdrawn]);
  }
}
