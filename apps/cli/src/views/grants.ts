import type { Grant } from "@laneway/api";
import { someOf, table } from "../terminal/layout.ts";
import { colors } from "../terminal/output.ts";

function reach(names: string[] | null): string {
  return names === null ? "all" : someOf(names, 3) || "none";
}

function expiry(time: string | null): string {
  if (time === null) return "never";
  return Date.parse(time) <= Date.now() ? colors.red("expired") : `${time.slice(0, 16)}Z`;
}

export function grantsView(grants: (Grant & { person?: boolean })[]): string {
  const rows = grants.map(({ name, role, repos, pools, expires_at, person }) => [
    person ? `${name} (person)` : name,
    role,
    expiry(expires_at),
    reach(pools),
    reach(repos),
  ]);
  return table([["NAME", "ROLE", "EXPIRES", "POOLS", "REPOSITORIES"].map(colors.dim), ...rows]).join("\n");
}
