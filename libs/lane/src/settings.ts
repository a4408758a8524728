import { poolSchema } from "@laneway/domain";
import type { SandboxMode } from "@laneway/process";
import {
  countSetting,
  homeOf,
  listSetting,
  readSettings,
  type Environment,
  type ServiceOptions,
} from "@laneway/runtime";
import { z } from "zod";
import { MIB, slotsThatFit } from "./slots/admission.ts";

export interface WorkerSettings {
  env: Environment;
  /** On a laptop, as opposed to a service. */
  local: boolean;
  home: string;
  pool: string;
  slots: number;
  agentEnv: readonly string[];
  secrets: readonly string[] | "any";
  sandbox: SandboxMode;
  minFreeMemoryBytes: number;
  minFreeDiskBytes: number;
}

export function workerSettings({ env, local = false }: ServiceOptions): WorkerSettings {
  const given = readSettings(env, {
    POOL: poolSchema.default("default"),
    SLOTS: countSetting(1).optional(),
    AGENT_ENV: listSetting.refine(
      (names) => !names.some((name) => name.startsWith("LANEWAY_FORGE_TOKEN")),
      "must not hand the forge's token to agents",
    ),
    SECRETS: listSetting,
    SANDBOX: z.enum(["auto", "required", "off"], "must be auto, required or off").default("auto"),
    MIN_FREE_MEMORY_MB: countSetting(0).default(128),
    MIN_FREE_DISK_MB: countSetting(0).default(256),
  });
  return {
    env,
    local,
    home: homeOf(env),
    pool: given.POOL,
    slots: given.SLOTS ?? slotsThatFit(),
    agentEnv: given.AGENT_ENV,
    secrets: local && given.SECRETS.length === 0 ? "any" : given.SECRETS,
    sandbox: given.SANDBOX,
    minFreeMemoryBytes: given.MIN_FREE_MEMORY_MB * MIB,
    minFreeDiskBytes: given.MIN_FREE_DISK_MB * MIB,
  };
}
