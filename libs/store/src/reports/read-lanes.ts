import { describeLane, type LaneReport, type Page } from "@laneway/api";
import { ArrayContains, MoreThan } from "typeorm";
import type { Database } from "../connection/database.ts";
import { laneEntity } from "../schema/entities.ts";
import { pageOf, type PageRequest } from "./page.ts";
import { findRun } from "./read-runs.ts";
import { requireTask } from "./read-tasks.ts";

export interface LaneQuery extends PageRequest<number> {
  task?: string | undefined;
}

/** Oldest first. */
export function listLanes(
  database: Database,
  runId: string,
  { limit, cursor = 0, task }: LaneQuery,
): Promise<Page<LaneReport>> {
  return database.snapshot(async (transaction) => {
    await findRun(transaction.entities, runId);
    if (task !== undefined) await requireTask(transaction, runId, task);
    const inPage = { runId, number: MoreThan(cursor) };
    const rows = await transaction.entities.find(laneEntity, {
      where:
        task === undefined
          ? inPage
          : [
              { ...inPage, task },
              { ...inPage, batch: ArrayContains([task]) },
            ],
      order: { number: "ASC" },
      take: limit + 1,
    });
    const { items, next } = pageOf(rows, limit, (lane) => lane.number);
    return { items: items.map((lane) => describeLane(lane, task)), next };
  });
}
