import { resolve } from "node:path";
import type { Environment } from "@laneway/runtime";

/** These say where a command or a lone service finds things, and how it gets in. The local stack supplies its own. */
const ADDRESSES = /^LANEWAY_(HOME|URL|TOKEN|HOST|PORT|DATABASE_URL|NATS_\w+|ADMIN_TOKEN)$/;

/** The settings in `env` that shape a local stack, with paths that hold from any folder. */
export function stackSettings(env: Environment): Record<string, string> {
  const settings: Record<string, string> = {};
  for (const [name, value] of Object.entries(env)) {
    if (!value || !name.startsWith("LANEWAY_") || ADDRESSES.test(name)) continue;
    settings[name] = name.endsWith("_FILE") ? resolve(value) : value;
  }
  return settings;
}

export function withoutAddresses(env: Environment): Environment {
  return Object.fromEntries(Object.entries(env).filter(([name]) => !ADDRESSES.test(name)));
}

/** What this command lends to the runs that it sets going. */
export function ownShell(): Environment {
  return { ...withoutAddresses(process.env), PWD: process.cwd() };
}
