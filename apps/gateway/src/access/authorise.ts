import { PERMISSIONS, reachesPool, reachesRepo, type Grant, type Permission } from "@laneway/api";
import { Refusal, repoAllowed } from "@laneway/domain";
import { findRunPlace, runNotFound, type RunPlace, type Sql } from "@laneway/store";
import type { GatewaySettings } from "../settings.ts";

const ASK_AN_ADMIN = "Ask an admin for a token that may.";

export function requirePermission({ role }: Grant, permission: Permission): void {
  if (PERMISSIONS[role].includes(permission)) return;
  const message = `A token with the role ${role} may not ${permission.replace("_", " ")}.`;
  throw new Refusal("forbidden", { code: "role.forbidden", message, action: ASK_AN_ADMIN });
}

export function requirePool(caller: Grant, pool: string): void {
  if (reachesPool(caller, pool)) return;
  const message = `The token ${caller.name} may not use the pool ${pool}.`;
  throw new Refusal("forbidden", { code: "pool.forbidden", message, action: ASK_AN_ADMIN });
}

/** A run on another repository does not exist. Steering can run code on the run's workers, so it needs the pool too. */
export async function requireRun(sql: Sql, caller: Grant, run: string, permission: Permission): Promise<void> {
  if (caller.repos === null && caller.pools === null) return;
  const place = await findRunPlace(sql, run);
  if (!place || !reachesRepo(caller, place.repo)) throw runNotFound(run);
  if (permission !== "read") requirePool(caller, place.pool);
}

export function requireEveryPool({ name, pools }: Grant, act: string): void {
  if (pools === null) return;
  const message = `The token ${name} is limited to some pools, so it may not ${act}.`;
  throw new Refusal("forbidden", { code: "pool.forbidden", message, action: ASK_AN_ADMIN });
}

/** For a new run. */
export function requirePlace(settings: GatewaySettings, caller: Grant, { repo, pool }: RunPlace): void {
  requireRepo(settings, caller, repo);
  requirePool(caller, pool);
}

/** The gateway's own list of repositories binds every token. */
export function requireRepo({ repos }: GatewaySettings, caller: Grant, repo: string): void {
  if (!reachesRepo(caller, repo)) {
    const message = `The token ${caller.name} may not work on ${repo}.`;
    throw new Refusal("forbidden", { code: "repo.forbidden", message, action: ASK_AN_ADMIN });
  }
  if (repos !== "any" && !repoAllowed(repo, repos)) {
    throw new Refusal("forbidden", {
      code: "repo.forbidden",
      message: `This gateway does not work on ${repo}.`,
      action: "Ask its operator to add the repository to LANEWAY_REPOS.",
    });
  }
}
