import { Refusal, spanSchema } from "@laneway/domain";
import { z } from "zod";
import { groupRolesSetting, type GroupRole } from "./group-roles.ts";

const HOUR_MS = 3_600_000;
const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

export interface OidcSettings {
  issuer: string;
  clientId: string;
  /** Null for a public client. */
  clientSecret: string | null;
  roles: readonly GroupRole[];
  /** Null leaves the choice to what the provider says that it has. */
  scopes: string | null;
  groupsClaim: string;
  signInMs: number;
}

function isSafeIssuer(issuer: string): boolean {
  if (!URL.canParse(issuer)) return false;
  const { protocol, hostname, username, password } = new URL(issuer);
  if (username !== "" || password !== "") return false;
  return protocol === "https:" || (protocol === "http:" && LOOPBACK.test(hostname));
}

export const OIDC_SETTINGS = {
  OIDC_ISSUER: z.string().refine(isSafeIssuer, "must be an https URL, or an http one on loopback").optional(),
  OIDC_CLIENT_ID: z.string().optional(),
  OIDC_CLIENT_SECRET: z.string().optional(),
  OIDC_ROLES: groupRolesSetting.optional(),
  OIDC_SCOPES: z
    .string()
    .transform((scopes) => [...new Set(["openid", ...scopes.split(/[\s,]+/)])].join(" "))
    .optional(),
  OIDC_GROUPS_CLAIM: z.string().default("groups"),
  OIDC_SESSION: spanSchema
    .pipe(
      z
        .number()
        .min(1000, "must be at least 1s")
        .max(90 * 24 * HOUR_MS, "must be at most 90d"),
    )
    .default(12 * HOUR_MS),
};

export function oidcOf(given: z.output<z.ZodObject<typeof OIDC_SETTINGS>>): OidcSettings | null {
  const { OIDC_ISSUER: issuer, OIDC_CLIENT_ID: clientId, OIDC_CLIENT_SECRET: clientSecret, OIDC_ROLES: roles } = given;
  if ((issuer ?? clientId ?? clientSecret ?? roles) === undefined) return null;
  if (issuer !== undefined && clientId !== undefined && roles !== undefined) {
    const { OIDC_SCOPES: scopes = null, OIDC_GROUPS_CLAIM: groupsClaim, OIDC_SESSION: signInMs } = given;
    return { issuer, clientId, clientSecret: clientSecret ?? null, roles, scopes, groupsClaim, signInMs };
  }
  const needed = ["OIDC_ISSUER", "OIDC_CLIENT_ID", "OIDC_ROLES"] as const;
  const missing = needed.filter((key) => given[key] === undefined).map((key) => `LANEWAY_${key}`);
  throw new Refusal("invalid", {
    code: "setting.invalid",
    message: `Signing in through OIDC also needs ${missing.join(" and ")}.`,
    action: "Set that too, or none of LANEWAY_OIDC_*. docs/team.md has an example.",
  });
}
