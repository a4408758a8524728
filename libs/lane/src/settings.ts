import { isAbsolute, join } from "node:path";
import { parseHostPattern, poolSchema } from "@laneway/domain";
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
import { workFolderOf } from "./slots/work-folder.ts";

export interface WorkerSettings {
  /** The worker's own. In a lane, it is that of the shell which submitted the run, if one has been lent. */
  env: Environment;
  /** On a laptop, as opposed to a service. */
  local: boolean;
  home: string;
  /** Where lanes work. */
  slotsDir: string;
  /** Where the results of plans' `setup` are kept. */
  setupsDir: string;
  /** False for a folder that a setting names, which may be another volume. A file cannot be moved to one. */
  areSetupsBesideSlots: boolean;
  mostSetupBytes: number;
  pool: string;
  slots: number;
  agentEnv: readonly string[];
  secrets: readonly string[] | "any";
  sandbox: SandboxMode;
  /** If set, every lane is confined, and to these hosts at most. */
  confineHosts: readonly string[] | undefined;
  /** Whether agents get placeholders in place of their keys. */
  keyProxy: boolean;
  minFreeMemoryBytes: number;
  minFreeDiskBytes: number;
}

export function workerSettings({ env, local = false }: ServiceOptions): WorkerSettings {
  const given = readSettings(env, {
    POOL: poolSchema.default("default"),
    SLOTS: countSetting(1).optional(),
    AGENT_ENV: listSetting.refine((names) => !names.some(isForgeToken), "must not hand the forge's token to agents"),
    SANDBOX: z.enum(["auto", "required", "off"], "must be auto, required or off").default("auto"),
    CONFINE_HOSTS: listSetting.refine(
      (entries) => entries.every((entry) => parseHostPattern(entry) !== null),
      "must be none, or hosts such as example.com,*.example.com,10.0.0.5:8443",
    ),
    KEY_PROXY: z.enum(["on", "off"], "must be on or off").default("on"),
    MIN_FREE_MEMORY_MB: countSetting(0).default(128),
    MIN_FREE_DISK_MB: countSetting(0).default(256),
    SETUP_CACHE_DIR: z.string().refine(isAbsolute, "must be an absolute path").optional(),
    SETUP_CACHE_MB: countSetting(0).default(10_240),
  });
  const workFolder = workFolderOf(env);
  return {
    env,
    local,
    home: homeOf(env),
    slotsDir: join(workFolder, "slots"),
    setupsDir: given.SETUP_CACHE_DIR ?? join(workFolder, "setups"),
    areSetupsBesideSlots: given.SETUP_CACHE_DIR === undefined,
    mostSetupBytes: given.SETUP_CACHE_MB * MIB,
    pool: given.POOL,
    slots: given.SLOTS ?? slotsThatFit(),
    ...sharedVariables(env, local),
    sandbox: given.SANDBOX,
    // An empty setting counts as unset, so a pool that allows no host says `none`.
    confineHosts: env.LANEWAY_CONFINE_HOSTS?.trim()
      ? given.CONFINE_HOSTS.filter((entry) => entry !== "none")
      : undefined,
    keyProxy: given.KEY_PROXY === "on",
    minFreeMemoryBytes: given.MIN_FREE_MEMORY_MB * MIB,
    minFreeDiskBytes: given.MIN_FREE_DISK_MB * MIB,
  };
}

/** Which variables lanes may be given. It refuses no value, so it is safe for a shell that a running stack is lent. */
export function sharedVariables(env: Environment, local: boolean): Pick<WorkerSettings, "agentEnv" | "secrets"> {
  const given = readSettings(env, { AGENT_ENV: listSetting, SECRETS: listSetting });
  return {
    agentEnv: given.AGENT_ENV.filter((name) => !isForgeToken(name)),
    secrets: local && given.SECRETS.length === 0 ? "any" : given.SECRETS,
  };
}

function isForgeToken(name: string): boolean {
  return name.startsWith("LANEWAY_FORGE_TOKEN");
}
