import { describeCandidate, describeVerdict, type CandidateReport, type CommitReport, type Page } from "@laneway/api";
import { inChainOrder, readPatch, reviewOf, type Verdict } from "@laneway/domain";
import { statement, type Database } from "../connection/database.ts";
import { runSource } from "../runs/run-source.ts";
import { pageOf, type PageRequest } from "./page.ts";
import { readVerdicts } from "./read-attempts.ts";
import { findRun } from "./read-runs.ts";

interface Row extends Pick<CommitReport, "commit" | "task" | "title" | "round"> {
  landing: number;
  attempt: string;
  work: string | null;
  /** The lines of its patch that name a file. */
  headings: string | null;
}

// A patch can have 2 MiB, so only the lines that name its files leave the database.
const landedTasks = statement(String.raw`
  SELECT tasks.commit, tasks.id AS task, spec->>'title' AS title, round, landing_number AS landing, attempt,
    work->>'commit' AS work, (
      SELECT string_agg(heading[1], E'\n') FROM regexp_matches((
        SELECT string_agg(text, '' ORDER BY serial) FROM lane_output JOIN lanes ON lanes.id = lane_id
        WHERE lane_id = ANY(build_lanes) AND stream = 'diff' GROUP BY lanes.number ORDER BY lanes.number DESC LIMIT 1
      ), '^(?:diff --git|rename to|\[\.\.\. file) .*$', 'gn') AS heading
    ) AS headings
  FROM tasks JOIN attempts ON attempts.run_id = tasks.run_id AND attempts.id = tasks.attempt
  WHERE tasks.run_id = $1 AND tasks.commit IS NOT NULL AND landing_number > $2 ORDER BY landing_number LIMIT $3`);

/** In the order of landing. */
export function listCommits(
  database: Database,
  run: string,
  { limit, cursor = 0 }: PageRequest<number>,
): Promise<Page<CommitReport>> {
  return database.snapshot(async (transaction) => {
    await findRun(transaction.entities, run);
    const rows = await transaction.rows<Row>(landedTasks, run, cursor, limit + 1);
    const { items, next } = pageOf(rows, limit, (row) => row.landing);
    const attempts = items.map(({ attempt }) => attempt);
    const verdicts = await readVerdicts(transaction, run, attempts);
    return { items: items.map((row) => describeCommit(row, verdicts)), next };
  });
}

function describeCommit({ commit, task, title, round, attempt, work, headings }: Row, all: Verdict[]): CommitReport {
  const verdicts = all.filter((verdict) => verdict.attempt === attempt);
  // A later round may have taken a weakening back, but nothing shows that it has cured a flake.
  const doubts = verdicts.filter(({ flake, concern, commit: judged }) => flake || (concern && judged === work));
  const paths = readPatch(headings ?? "").files.map(({ path }) => path);
  return { commit, task, title, round, review: reviewOf(verdicts, work), doubts: doubts.map(describeVerdict), paths };
}

/** From the target's head up. */
export function listCandidates(database: Database, id: string): Promise<CandidateReport[]> {
  return database.snapshot(async (transaction) => {
    const run = await findRun(transaction.entities, id);
    return inChainOrder(await runSource(transaction, run).undecidedCandidates()).map(describeCandidate);
  });
}
