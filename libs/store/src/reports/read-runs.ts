import { describeRun, type Page, type Run, type RunReport } from "@laneway/domain";
import { In, type EntityManager } from "typeorm";
import type { Database } from "../connection/database.ts";
import { runNotFound } from "../runs/decide.ts";
import { laneEntity, runEntity } from "../schema/entities.ts";
import { pageOf, type PageRequest } from "./page.ts";

export async function findRun(entities: EntityManager, id: string): Promise<Run> {
  const run = await entities.findOneBy(runEntity, { id });
  if (run === null) throw runNotFound(id);
  return run;
}

async function describer(entities: EntityManager, runs: Run[]): Promise<(run: Run) => RunReport> {
  const gateIds = runs.flatMap(({ gateLane }) => gateLane ?? []);
  const gates = gateIds.length === 0 ? [] : await entities.findBy(laneEntity, { id: In(gateIds) });
  const working = runs.some(({ state }) => state === "queued")
    ? await entities.find(runEntity, {
        select: { id: true, repoIdentity: true, target: true },
        where: { state: In(["active", "reviewing"]) },
      })
    : [];
  return (run) =>
    describeRun(run, {
      now: new Date(),
      gateLane: gates.find(({ id }) => id === run.gateLane) ?? null,
      targetHeldBy:
        working.find((other) => other.repoIdentity === run.repoIdentity && other.target === run.target)?.id ?? null,
    });
}

export function readRun(database: Database, id: string): Promise<RunReport> {
  return database.snapshot(async ({ entities }) => {
    const run = await findRun(entities, id);
    return (await describer(entities, [run]))(run);
  });
}

/** Newest first. */
export function listRuns(database: Database, { limit, cursor }: PageRequest<string>): Promise<Page<RunReport>> {
  return database.snapshot(async ({ entities }) => {
    const query = entities
      .createQueryBuilder(runEntity, "run")
      .orderBy(`"run".number`, "DESC")
      .limit(limit + 1);
    if (cursor !== undefined) query.andWhere(`"run".number < (SELECT number FROM runs WHERE id = :cursor)`, { cursor });
    const { items, next } = pageOf(await query.getMany(), limit, (run) => run.id);
    return { items: items.map(await describer(entities, items)), next };
  });
}
