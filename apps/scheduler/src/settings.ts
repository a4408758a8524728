import { durationSchema } from "@laneway/domain";
import { countSetting, readSettings, type Environment } from "@laneway/runtime";
import { z } from "zod";

export interface SchedulerSettings {
  databaseUrl: string;
  maxActiveRuns: number;
  leaseMs: number;
}

export function schedulerSettings(env: Environment): SchedulerSettings {
  const { DATABASE_URL, MAX_ACTIVE_RUNS, LEASE } = readSettings(env, {
    DATABASE_URL: z.string(),
    MAX_ACTIVE_RUNS: countSetting(1).default(16),
    LEASE: durationSchema.prefault("60s"),
  });
  return { databaseUrl: DATABASE_URL, maxActiveRuns: MAX_ACTIVE_RUNS, leaseMs: LEASE };
}
