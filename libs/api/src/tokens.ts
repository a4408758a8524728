import { budgetLimitSchema, poolSchema, repoAllowed, repoSchema } from "@laneway/domain";
import { z } from "zod";

const MAX_GRANTS = 100;

export const roleSchema = z.enum(["viewer", "submitter", "admin"]);
export type Role = z.infer<typeof roleSchema>;

export const permissionSchema = z.enum(["read", "submit", "steer", "manage_tokens"]);
export type Permission = z.infer<typeof permissionSchema>;

export const PERMISSIONS: Record<Role, readonly Permission[]> = {
  viewer: ["read"],
  submitter: ["read", "submit", "steer"],
  admin: ["read", "submit", "steer", "manage_tokens"],
};

/** The name of `LANEWAY_ADMIN_TOKEN`, which is a setting and has no row. */
export const OPERATOR_NAME = "admin";

/** Events name their actor, so no token may pass for one of these. Workers have a colon, which no name has. */
const RESERVED_NAMES = [OPERATOR_NAME, "scheduler", "curator"];

export const tokenNameSchema = z
  .string()
  .regex(/^[A-Za-z0-9][\w.@-]{0,63}$/, "must be a letter or digit, then up to 63 letters, digits, . _ @ or -");

export const tokenRequestSchema = z.strictObject({
  name: tokenNameSchema
    .refine((name) => !RESERVED_NAMES.includes(name.toLowerCase()), "is kept for Laneway's own use")
    .describe("Shown as the submitter of its runs and the actor of its events."),
  role: roleSchema,
  repos: z.array(repoSchema).max(MAX_GRANTS).nullish().describe("Repository prefixes. Default: the maker's."),
  pools: z.array(poolSchema).max(MAX_GRANTS).nullish().describe("Default: the maker's."),
  expires_at: z.iso.datetime({ offset: true }).nullish().describe("Default: the maker's."),
  budget: budgetLimitSchema
    .nullish()
    .describe("Shared by its runs and the tokens that it makes. The maker's binds it too."),
});
export type TokenRequest = z.output<typeof tokenRequestSchema>;

const grantSchema = z.object({
  name: z.string(),
  role: roleSchema,
  repos: z.array(z.string()).nullable().describe("Null: every repository that the gateway allows."),
  pools: z.array(z.string()).nullable().describe("Null: every pool."),
  expires_at: z.iso.datetime().nullable(),
});
/** Who a token stands for, and what it reaches. */
export type Grant = z.infer<typeof grantSchema>;

export const identitySchema = grantSchema.extend({ permissions: z.array(permissionSchema) });
export type Identity = z.infer<typeof identitySchema>;

export const tokenReportSchema = grantSchema.extend({
  id: z.string(),
  created_by: z.string(),
  created_at: z.iso.datetime(),
  revoked_at: z.iso.datetime().nullable(),
  // An older gateway gives neither.
  person: z.boolean().default(false).describe("It stands for someone who signs in, and for all their sign-ins."),
  budget: z.object(budgetLimitSchema.shape).nullable().default(null).describe("Its own."),
});
export type TokenReport = z.infer<typeof tokenReportSchema>;

export const newTokenSchema = tokenReportSchema.extend({ token: z.string().describe("Shown this once.") });
export type NewToken = z.infer<typeof newTokenSchema>;

type Reach = Pick<Grant, "repos" | "pools">;

export function reachesRepo({ repos }: Reach, repo: string): boolean {
  return repos === null || repoAllowed(repo, repos);
}

export function reachesPool({ pools }: Reach, pool: string): boolean {
  return pools === null || pools.includes(pool);
}

/** Whether `inner` reaches no repository and no pool that `outer` does not. */
export function isWithin(inner: Reach, outer: Reach): boolean {
  const repos = inner.repos?.every((repo) => reachesRepo(outer, repo)) ?? outer.repos === null;
  const pools = inner.pools?.every((pool) => reachesPool(outer, pool)) ?? outer.pools === null;
  return repos && pools;
}
