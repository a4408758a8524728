import { hurryPoll, type Decision } from "@laneway/domain";
import { statement, type Database } from "../connection/database.ts";
import { decideLocked, lockRun } from "./decide.ts";

const pollingRuns = statement(`
  SELECT runs.id FROM lanes JOIN runs ON runs.id = run_id
  WHERE lanes.state = 'claimed' AND kind = 'poll' AND repo_identity = ANY($1)`);
const markUnread = statement("UPDATE pull_requests SET stamp = NULL WHERE run_id = $1 AND head = $2");

// A cron expression says when its owner wants the work done, and not only how often to look.
const bringTicksForward = statement(`
  UPDATE watches SET due_at = clock_timestamp() WHERE id IN (
    SELECT id FROM watches JOIN runs USING (id)
    WHERE repo_identity = ANY($1) AND watches.ended_at IS NULL AND due_at > clock_timestamp() AND schedule->'cron' IS NULL
      AND CASE subject->>'type' WHEN 'issues' THEN $2 WHEN 'pull_request' THEN (subject->'number')::bigint = $3 END
    FOR NO KEY UPDATE OF watches SKIP LOCKED
  )`);

/** Something has happened on a forge. Nothing here is taken for a fact: it only says where to look. */
export interface ForgeHint {
  /** The repository's identities, by each of its addresses. */
  repos: readonly string[];
  isAboutIssues: boolean;
  pull: number | null;
  /** The commit that CI has reported on. */
  commit: string | null;
}

/** Brings forward the next look of whatever reads that repository. */
export async function hurryReaders(
  database: Database,
  { repos, isAboutIssues, pull, commit }: ForgeHint,
): Promise<Decision[]> {
  await database.rows(bringTicksForward, repos, isAboutIssues, pull);
  if (pull === null && commit === null) return [];

  const decisions: Decision[] = [];
  for (const { id } of await database.rows<{ id: string }>(pollingRuns, repos)) {
    const { decision } = await database.transactionOnRun(id, async (transaction) => {
      const locked = await lockRun(transaction, id);
      await transaction.rows(markUnread, id, commit);
      return decideLocked(transaction, locked, "forge", hurryPoll);
    });
    if (decision) decisions.push(decision);
  }
  return decisions;
}
