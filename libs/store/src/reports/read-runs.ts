import { describeRun, type Page, type RunReport, type RunsQuery } from "@laneway/api";
import { byOwner, isPerTask, repoIdentity, type Delivery, type Lane, type Retries, type Run } from "@laneway/domain";
import type { EntityManager } from "typeorm";
import { statement, type Database, type Sql } from "../connection/database.ts";
import { findShortages } from "../lanes/worker-shortages.ts";
import { HOLDS_TARGET } from "../runs/admit-next-run.ts";
import { runNotFound } from "../runs/decide.ts";
import { LANES } from "../runs/row-queries.ts";
import { deliveryEntity, retriesEntity, runEntity } from "../schema/entities.ts";
import { selectSql } from "../schema/row-sql.ts";
import { runOfRow } from "../schema/run-row.ts";
import { pageOf } from "./page.ts";
import { taskCounter } from "./read-counts.ts";
import { readWarnings } from "./read-warnings.ts";

export async function findRun(entities: EntityManager, id: string): Promise<Run> {
  const row = await entities.findOneBy(runEntity, { id });
  if (row === null || row.state === "watching") throw runNotFound(id);
  return runOfRow(row);
}

// Only lanes that belong to no task bear on a run's own reason, so a wide run costs no more than a narrow one.
const ownLanes = statement(`${LANES} WHERE run_id = ANY($1) AND state <> 'ended' AND task IS NULL`);
const ownRetries = statement(`${selectSql(retriesEntity)} WHERE run_id = ANY($1) AND owner NOT LIKE '%attempt:%'`);
const deliveries = statement(`${selectSql(deliveryEntity)} WHERE run_id = ANY($1)`);
const workingRuns = statement(`SELECT id, repo_identity AS "repoIdentity", target FROM runs WHERE ${HOLDS_TARGET}`);

/** Reads all that the reports of these runs need, with a few statements for all of them. */
export async function runDescriber(sql: Sql, runs: Run[]): Promise<(run: Run) => RunReport> {
  const ids = runs.map(({ id }) => id);
  const isAnyQueued = runs.some(({ status }) => status.state === "queued");
  const [lanes, retries, delivered, countsOf, warnings, shortages, working] = await Promise.all([
    sql.rows<Lane>(ownLanes, ids),
    sql.rows<Retries>(ownRetries, ids),
    sql.rows<Delivery>(deliveries, ids),
    taskCounter(sql, ids),
    readWarnings(sql, ids),
    findShortages(sql, [...new Set(runs.map(({ pool }) => pool))]),
    isAnyQueued ? sql.rows<Pick<Run, "id" | "repoIdentity" | "target">>(workingRuns) : [],
  ]);

  return (run) => {
    const isOfRun = ({ runId }: { runId: string }): boolean => runId === run.id;
    const rival = working.find((other) => other.repoIdentity === run.repoIdentity && other.target === run.target);
    const facts = {
      run,
      delivery: delivered.find(isOfRun),
      counts: countsOf(run),
      warnings: warnings.get(run.id) ?? [],
    };
    return describeRun(facts, {
      now: new Date(),
      liveLanes: byOwner(lanes.filter(isOfRun)),
      retries: byOwner(retries.filter(isOfRun)),
      shortages,
      targetHeldBy: rival && !isPerTask(run.settings) ? rival.id : null,
    });
  };
}

export function readRun(database: Database, id: string): Promise<RunReport> {
  return database.snapshot(async (transaction) => {
    const run = await findRun(transaction.entities, id);
    return (await runDescriber(transaction, [run]))(run);
  });
}

/** Newest first. `among` keeps to these repositories, unless it is null. */
export function listRuns(database: Database, filter: RunsQuery, among: string[] | null): Promise<Page<RunReport>> {
  const { limit, cursor, state, repo, submitted_by, since, before, ended_since } = filter;
  const conditions: [string, unknown][] = [
    ["number < (SELECT number FROM runs WHERE id = :value)", cursor],
    ["repo = ANY(:value)", among ?? undefined],
    ["state = ANY(:value)", state],
    ["repo_identity = :value", repo && repoIdentity(repo)],
    ["submitted_by = :value", submitted_by],
    ["created_at >= :value", since],
    ["created_at < :value", before],
    ["ended_at >= :value", ended_since],
  ];
  return database.snapshot(async (transaction) => {
    const query = transaction.entities
      .createQueryBuilder(runEntity, "run")
      .where(`"run".state <> 'watching'`)
      .orderBy(`"run".number`, "DESC")
      .limit(limit + 1);
    for (const [index, [condition, value]] of conditions.entries()) {
      const name = `value${index}`;
      if (value !== undefined) query.andWhere(`"run".${condition.replace(":value", `:${name}`)}`, { [name]: value });
    }
    const { items, next } = pageOf((await query.getMany()).map(runOfRow), limit, (run) => run.id);
    return { items: items.map(await runDescriber(transaction, items)), next };
  });
}
