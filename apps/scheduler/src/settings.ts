import { durationSchema, poolSchema, spanSchema } from "@laneway/domain";
import { countSetting, listSetting, readSettings, type Environment } from "@laneway/runtime";
import { z } from "zod";

export interface SchedulerSettings {
  databaseUrl: string;
  maxActiveRuns: number;
  leaseMs: number;
  /** Their metrics are there as 0 while they have no work, which an autoscaler needs. It limits no plan. */
  pools: readonly string[];
  /** From a run's end. Either may be infinite, but logs never outlast their run. */
  keepLogsMs: number;
  keepRunsMs: number;
  /** How often a pull request that waits is read. */
  forgePollMs: number;
  ticksWatches: boolean;
}

/** Postgres cannot count back from today by much more. */
const CENTURY_MS = 36_525 * 86_400_000;

const retentionSetting = z.union(
  [z.literal("forever").transform(() => Infinity), spanSchema.transform((ms) => Math.min(ms, CENTURY_MS))],
  "must be a number with a unit, such as 12h or 30d, or forever",
);

export function schedulerSettings(env: Environment, ticksWatches = true): SchedulerSettings {
  const given = readSettings(env, {
    DATABASE_URL: z.string(),
    MAX_ACTIVE_RUNS: countSetting(1).default(16),
    LEASE: durationSchema.prefault("60s"),
    FORGE_POLL: durationSchema.prefault("60s"),
    POOLS: listSetting.pipe(z.array(poolSchema)),
    KEEP_LOGS: retentionSetting.prefault("30d"),
    KEEP_RUNS: retentionSetting.prefault("180d"),
  });
  return {
    databaseUrl: given.DATABASE_URL,
    maxActiveRuns: given.MAX_ACTIVE_RUNS,
    leaseMs: given.LEASE,
    pools: given.POOLS.length > 0 ? given.POOLS : ["default"],
    keepLogsMs: Math.min(given.KEEP_LOGS, given.KEEP_RUNS),
    keepRunsMs: given.KEEP_RUNS,
    forgePollMs: given.FORGE_POLL,
    ticksWatches,
  };
}
