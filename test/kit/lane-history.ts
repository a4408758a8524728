import type { LaneKind } from "@laneway/domain";
import { until } from "./fixtures.ts";
import type { Scene } from "./scene.ts";
import { query } from "./servers.ts";

/** Limits under which a task is parked as soon as it spends anything. */
export const NO_BUDGET = { attempts: 1, deferrals: 0 };

/** Oldest first. */
export async function lanesOf({ client }: Scene, run: string, kind: LaneKind, task?: string) {
  return (await client.lanes(run, task)).filter((lane) => lane.kind === kind);
}

/** Null for a lane that has not ended. */
export async function codesOf(scene: Scene, run: string, kind: LaneKind, task?: string) {
  return (await lanesOf(scene, run, kind, task)).map(({ code }) => code);
}

/** The first lane of that kind, once it has ended. */
export function firstEnded(scene: Scene, run: string, kind: LaneKind) {
  return until(async () => (await lanesOf(scene, run, kind)).slice(0, 1).find(({ state }) => state === "ended"));
}

export function leaseHasRunOut(databaseUrl: string) {
  const overdue = "SELECT FROM lanes WHERE state = 'claimed' AND expires_at < clock_timestamp()";
  return until(async () => (await query(databaseUrl, overdue)).length > 0);
}
