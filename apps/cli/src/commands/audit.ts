import { MAX_PAGE, type Act, type Page } from "@laneway/api";
import type { Client } from "@laneway/client";
import { EXIT, type ExitStatus } from "../exit-status.ts";
import { repoForGateway } from "../repo-for-gateway.ts";
import { withSession } from "../session.ts";
import { printResult, type OutputOptions } from "../terminal/output.ts";
import { actsView } from "../views/acts.ts";

interface AuditOptions extends OutputOptions {
  by?: string;
  type?: string[];
  run?: string;
  repo?: string;
  since?: string;
  before?: string;
  limit: number;
}

export default async function audit(options: AuditOptions): Promise<ExitStatus> {
  const repo = options.repo && (await repoForGateway(options.repo));
  const acts = await withSession(({ client }) => newestActs(client, { ...options, repo }));
  printResult(options, acts, () => actsView(acts));
  return EXIT.done;
}

async function newestActs(client: Client, options: AuditOptions): Promise<Page<Act>> {
  const { by: actor, type, run, repo, since, before } = options;
  const found: Page<Act> = { items: [], next: null };
  do {
    const page = { limit: Math.min(MAX_PAGE, options.limit - found.items.length), cursor: found.next ?? undefined };
    const { items, next } = await client.call("listActs", {
      query: { actor, type, run, repo, since, before, ...page },
    });
    found.items.push(...items);
    found.next = next;
  } while (found.next !== null && found.items.length < options.limit);
  return found;
}
