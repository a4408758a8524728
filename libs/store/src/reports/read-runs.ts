import { describeRun, type Page, type RunReport, type RunsQuery } from "@laneway/api";
import { repoIdentity, type Run } from "@laneway/domain";
import { In, type EntityManager } from "typeorm";
import type { Database, Transaction } from "../connection/database.ts";
import { runNotFound } from "../runs/decide.ts";
import { laneEntity, runEntity } from "../schema/entities.ts";
import { pageOf } from "./page.ts";
import { readWarnings } from "./read-warnings.ts";

export async function findRun(entities: EntityManager, id: string): Promise<Run> {
  const run = await entities.findOneBy(runEntity, { id });
  if (run === null) throw runNotFound(id);
  return run;
}

const laneOfRun = ({ gateLane, duty, publishing }: Run): string | null => gateLane ?? duty?.lane ?? publishing.lane;

export async function runDescriber(transaction: Transaction, runs: Run[]): Promise<(run: Run) => RunReport> {
  const { entities } = transaction;
  const warnings = await readWarnings(
    transaction,
    runs.map(({ id }) => id),
  );
  const gateIds = runs.flatMap((run) => laneOfRun(run) ?? []);
  const gates = gateIds.length === 0 ? [] : await entities.findBy(laneEntity, { id: In(gateIds) });
  const working = runs.some(({ state }) => state === "queued")
    ? await entities.find(runEntity, {
        select: { id: true, repoIdentity: true, target: true },
        where: { state: In(["active", "reviewing"]) },
      })
    : [];
  return (run) =>
    describeRun(
      run,
      {
        now: new Date(),
        gateLane: gates.find(({ id }) => id === laneOfRun(run)) ?? null,
        targetHeldBy:
          working.find((other) => other.repoIdentity === run.repoIdentity && other.target === run.target)?.id ?? null,
      },
      warnings.get(run.id) ?? [],
    );
}

export function readRun(database: Database, id: string): Promise<RunReport> {
  return database.snapshot(async (transaction) => {
    const run = await findRun(transaction.entities, id);
    return (await runDescriber(transaction, [run]))(run);
  });
}

/** Newest first. `among` keeps to these repositories, unless it is null. */
export function listRuns(database: Database, filter: RunsQuery, among: string[] | null): Promise<Page<RunReport>> {
  const { limit, cursor, state, repo, submitted_by, since, before } = filter;
  const conditions: [string, unknown][] = [
    ["number < (SELECT number FROM runs WHERE id = :value)", cursor],
    ["repo = ANY(:value)", among ?? undefined],
    ["state = ANY(:value)", state],
    ["repo_identity = :value", repo && repoIdentity(repo)],
    ["submitted_by = :value", submitted_by],
    ["created_at >= :value", since],
    ["created_at < :value", before],
  ];
  return database.snapshot(async (transaction) => {
    const query = transaction.entities
      .createQueryBuilder(runEntity, "run")
      .orderBy(`"run".number`, "DESC")
      .limit(limit + 1);
    for (const [index, [condition, value]] of conditions.entries()) {
      const name = `value${index}`;
      if (value !== undefined) query.andWhere(`"run".${condition.replace(":value", `:${name}`)}`, { [name]: value });
    }
    const { items, next } = pageOf(await query.getMany(), limit, (run) => run.id);
    return { items: items.map(await runDescriber(transaction, items)), next };
  });
}
