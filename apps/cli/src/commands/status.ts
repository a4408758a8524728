import { existsSync } from "node:fs";
import type { Page, RunReport } from "@laneway/domain";
import { EXIT, type ExitStatus } from "../exit-status.ts";
import { usageError } from "../failure.ts";
import { printReport, show } from "../follow/follow-run.ts";
import { interruption } from "../interruption.ts";
import { isRemote, withSession } from "../session.ts";
import { stackPaths } from "../stack/paths.ts";
import { type OutputOptions, printResult } from "../terminal/output.ts";
import { runsView } from "../views/runs.ts";

const NEWEST = 20;

interface StatusOptions extends OutputOptions {
  follow?: boolean;
  all?: boolean;
}

export default async function status(id: string | undefined, options: StatusOptions): Promise<ExitStatus> {
  if (id) return reportOn(id, options);
  if (options.follow) throw usageError("--follow follows one run.", "Name it: laneway status RUN --follow");
  const page = await listRuns(options);
  printResult(options, page, () => runsView(page.items, { more: page.next !== null }));
  return EXIT.done;
}

function reportOn(id: string, options: StatusOptions): Promise<ExitStatus> {
  return withSession(async (session) => {
    if (options.follow) await show(session, await session.client.run(id), interruption());
    const outcome = printReport(options, await session.client.report(id));
    return options.follow ? outcome : EXIT.done;
  });
}

async function listRuns({ all }: StatusOptions): Promise<Page<RunReport>> {
  // A home that has never held a run is not worth fetching and starting Postgres for.
  if (!isRemote() && !existsSync(stackPaths().postgres)) return { items: [], next: null };
  return withSession(async ({ client }) =>
    all ? { items: await client.allRuns(), next: null } : client.runs({ limit: NEWEST }),
  );
}
