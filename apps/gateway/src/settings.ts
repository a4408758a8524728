import { listSetting, readSettings, type ServiceOptions } from "@laneway/runtime";
import { z } from "zod";

export interface GatewaySettings {
  databaseUrl: string;
  adminToken: string;
  /** Prefixes of the repositories that plans may name. */
  repos: readonly string[] | "any";
}

export function gatewaySettings({ env, local }: ServiceOptions): GatewaySettings {
  const { DATABASE_URL, ADMIN_TOKEN, REPOS } = readSettings(env, {
    DATABASE_URL: z.string(),
    ADMIN_TOKEN: z.string().min(16, "must be at least 16 characters long; make one with: openssl rand -hex 32"),
    REPOS: listSetting,
  });
  return { databaseUrl: DATABASE_URL, adminToken: ADMIN_TOKEN, repos: local && REPOS.length === 0 ? "any" : REPOS };
}
