import { Refusal } from "@laneway/domain";
import {
  countSetting,
  listSetting,
  proxiedFetch,
  readSettings,
  type Fetch,
  type ServiceOptions,
} from "@laneway/runtime";
import { z } from "zod";
import { OIDC_SETTINGS, oidcOf, type OidcSettings } from "./sign-in/oidc-settings.ts";

export interface WebhookSettings {
  url: string;
  /** Null only for Slack, which checks no signature. */
  secret: string | null;
  format: "json" | "slack";
  /** Whether a task's question is an event of its own. */
  sendsQuestions: boolean;
}

export interface GatewaySettings {
  databaseUrl: string;
  adminToken: string;
  /** Prefixes of the repositories that plans may name. */
  repos: readonly string[] | "any";
  /** For each token, on each replica. */
  requestsPerMinute: number;
  streamsPerToken: number;
  /** `others`: not the run's submitter. */
  approvers: "any" | "others";
  oidc: OidcSettings | null;
  webhook: WebhookSettings | null;
  /** With which a forge signs its webhook. */
  forgeWebhookSecret: string | null;
  /** For what the gateway sends out. */
  fetch: Fetch;
}

const webhookUrl = z
  .string()
  .refine(
    (url) => /^https?:\/\/[^/@]+(\/|$)/i.test(url) && URL.canParse(url),
    "must be an http or https URL without a user name or password",
  );
const webhookSecret = z
  .string()
  .regex(
    /^(whsec_)?([A-Za-z0-9+/]{4}){8,}([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$/,
    "must be at least 24 bytes in base64; make one with: openssl rand -base64 32",
  );

const WEBHOOK_SETTINGS = {
  WEBHOOK_URL: webhookUrl.optional(),
  WEBHOOK_SECRET: webhookSecret.optional(),
  WEBHOOK_FORMAT: z.enum(["json", "slack"], "must be json or slack").default("json"),
  WEBHOOK_QUESTIONS: z.enum(["on", "off"], "must be on or off").default("off"),
};

function webhookOf(given: z.output<z.ZodObject<typeof WEBHOOK_SETTINGS>>): WebhookSettings | null {
  const { WEBHOOK_URL: url, WEBHOOK_SECRET: secret = null, WEBHOOK_FORMAT: format } = given;
  if (url === undefined) return null;
  const sendsQuestions = given.WEBHOOK_QUESTIONS === "on";
  if (secret !== null || format === "slack") return { url, secret, format, sendsQuestions };
  throw new Refusal("invalid", {
    code: "setting.invalid",
    message: "LANEWAY_WEBHOOK_URL is set, and LANEWAY_WEBHOOK_SECRET is not.",
    action:
      "Make a secret with: openssl rand -base64 32. For Slack, which needs none, set LANEWAY_WEBHOOK_FORMAT=slack.",
  });
}

export function gatewaySettings({ env, local }: ServiceOptions): GatewaySettings {
  const settings = readSettings(env, {
    DATABASE_URL: z.string(),
    ADMIN_TOKEN: z.string().min(16, "must be at least 16 characters long; make one with: openssl rand -hex 32"),
    REPOS: listSetting,
    RATE_LIMIT: countSetting(1).default(local ? 600_000 : 12_000),
    MAX_STREAMS: countSetting(1).default(200),
    FORGE_WEBHOOK_SECRET: z
      .string()
      .min(16, "must be at least 16 characters long; make one with: openssl rand -hex 32")
      .optional(),
    APPROVERS: z.enum(["any", "others"], "must be any or others").default("any"),
    ...OIDC_SETTINGS,
    ...WEBHOOK_SETTINGS,
  });
  return {
    databaseUrl: settings.DATABASE_URL,
    adminToken: settings.ADMIN_TOKEN,
    repos: local && settings.REPOS.length === 0 ? "any" : settings.REPOS,
    requestsPerMinute: settings.RATE_LIMIT,
    streamsPerToken: settings.MAX_STREAMS,
    approvers: settings.APPROVERS,
    oidc: oidcOf(settings),
    webhook: webhookOf(settings),
    forgeWebhookSecret: settings.FORGE_WEBHOOK_SECRET ?? null,
    fetch: proxiedFetch(env),
  };
}
