import {
  describeStats,
  STATS_DAYS,
  type Contribution,
  type FlakyCheck,
  type Stats,
  type StatsQuery,
} from "@laneway/api";
import { later, repoIdentity } from "@laneway/domain";
import { statement, type Database } from "../connection/database.ts";

// One spelling of each repository stands for all of them.
const CHOSEN_RUNS = `
  chosen AS MATERIALIZED (
    SELECT id, repo_identity, min(repo) OVER (PARTITION BY repo_identity) AS repo FROM runs
    WHERE created_at >= $1 AND created_at < $2
      AND ($3::text IS NULL OR repo_identity = $3) AND ($4::text[] IS NULL OR repo = ANY($4))
  )`;

const contributions = statement(`
  WITH ${CHOSEN_RUNS}, facts(repo, agent, fact, cost) AS (
    SELECT repo, agent, CASE WHEN kind = 'build' THEN 'built' ELSE 'other' END, (usage->>'cost_usd')::float8
    FROM chosen JOIN lanes ON run_id = chosen.id WHERE agent IS NOT NULL AND claimed_at IS NOT NULL
    UNION ALL
    SELECT repo, first_work_of, result, NULL FROM chosen JOIN verdicts ON run_id = chosen.id WHERE first_work_of IS NOT NULL
    UNION ALL
    SELECT repo, CASE WHEN author->>'type' = 'agent' THEN builders->-1->>'name' END, 'landed', NULL
    FROM chosen JOIN tasks ON tasks.run_id = chosen.id JOIN attempts ON (attempts.run_id, attempts.id) = (chosen.id, attempt)
    WHERE outcome = 'landed'
  )
  SELECT repo, agent,
    count(*) FILTER (WHERE fact = 'landed')::integer AS landed,
    count(*) FILTER (WHERE fact IN ('accepted', 'refused'))::integer AS "firstRounds",
    count(*) FILTER (WHERE fact = 'accepted')::integer AS "firstRoundsAccepted",
    sum(cost) FILTER (WHERE fact = 'built') AS "buildCost",
    sum(cost) FILTER (WHERE fact = 'other') AS "otherCost"
  FROM facts GROUP BY repo, agent`);

const flakyChecks = statement(`
  WITH ${CHOSEN_RUNS}
  SELECT repo, command AS run, sum(times)::integer AS times, max(last_seen_at) AS "lastSeenAt"
  FROM (SELECT DISTINCT repo_identity, repo FROM chosen) AS repos JOIN flaky_checks USING (repo_identity)
  WHERE last_seen_at >= $1 GROUP BY repo, command ORDER BY times DESC, run`);

type FlakyRow = Omit<FlakyCheck, "last_seen_at"> & { repo: string; lastSeenAt: Date };

/** Over the runs that are still stored. `among` keeps to these repositories, unless it is null. */
export function readStats(database: Database, query: StatsQuery, among: string[] | null): Promise<Stats> {
  const { before = new Date(), since = later(before, -STATS_DAYS * 86_400_000), repo } = query;
  const values = [since, before, repo === undefined ? null : repoIdentity(repo), among];
  return database.snapshot(async (transaction) => {
    const flaky = await transaction.rows<FlakyRow>(flakyChecks, ...values);
    return describeStats(
      { since, before },
      await transaction.rows<Contribution>(contributions, ...values),
      flaky.map(({ lastSeenAt, ...check }) => ({ ...check, last_seen_at: lastSeenAt.toISOString() })),
    );
  });
}
