import type { Role } from "@laneway/api";
import type { Client } from "@laneway/client";
import { later, spanSchema, type BudgetLimit } from "@laneway/domain";
import { EXIT, type ExitStatus } from "../exit-status.ts";
import { usageError } from "../failure.ts";
import { withSession } from "../session.ts";
import { note, printResult, type OutputOptions } from "../terminal/output.ts";
import { grantsView } from "../views/grants.ts";

interface TokenOptions extends OutputOptions {
  role?: Role;
  repo?: string[];
  pool?: string[];
  expires?: string;
  budget?: BudgetLimit;
}

type Action = (client: Client, name: string, options: TokenOptions) => Promise<void>;

const ACTIONS = {
  async create(client, name, options) {
    const { role = "viewer", repo: repos, pool: pools, expires, budget } = options;
    const expires_at = expires && expiryOf(expires);
    const made = await client.createToken({ name, role, repos, pools, expires_at, budget });
    printResult(options, made, () => made.token);
    note(`That is the ${made.role} token ${made.name}. It cannot be shown again.`);
  },
  async list(client, _name, options) {
    const items = await client.tokens();
    printResult(options, { items, next: null }, () => (items.length > 0 ? grantsView(items) : "No tokens yet."));
  },
  async revoke(client, name, options) {
    const revoked = await client.revokeToken(name);
    printResult(options, revoked, () => `Revoked ${revoked.name}.`);
  },
  async whoami(client, _name, options) {
    const identity = await client.identity();
    printResult(options, identity, () => grantsView([identity]));
  },
} satisfies Record<string, Action>;

export default async function token(
  action: keyof typeof ACTIONS,
  name: string | undefined,
  options: TokenOptions,
): Promise<ExitStatus> {
  const takesName = action === "create" || action === "revoke";
  const usage = `Write: laneway token ${action}${takesName ? " NAME" : ""}`;
  if (takesName !== (name !== undefined)) throw usageError(`${action} takes ${takesName ? "a" : "no"} name.`, usage);
  const { role, repo, pool, expires, budget } = options;
  if (action !== "create" && (role ?? repo ?? pool ?? expires ?? budget) !== undefined) {
    throw usageError("--role, --repo, --pool, --expires and --budget are for making a token.", usage);
  }
  await withSession(({ client }) => ACTIONS[action](client, name ?? "", options));
  return EXIT.done;
}

function expiryOf(written: string): string {
  const span = spanSchema.safeParse(written);
  const time = span.success ? later(new Date(), span.data) : new Date(/^\d{4}-/.test(written) ? written : NaN);
  if (!Number.isNaN(time.getTime())) return time.toISOString();
  throw usageError(
    `${JSON.stringify(written)} is no expiry.`,
    "Give a duration such as 90d, or a date such as 2030-01-31.",
  );
}
