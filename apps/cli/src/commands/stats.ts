import { EXIT, type ExitStatus } from "../exit-status.ts";
import { repoForGateway } from "../repo-for-gateway.ts";
import { withSession } from "../session.ts";
import { printResult, type OutputOptions } from "../terminal/output.ts";
import { statsView } from "../views/stats.ts";

interface StatsOptions extends OutputOptions {
  repo?: string;
  since?: string;
  before?: string;
}

export default async function stats(options: StatsOptions): Promise<ExitStatus> {
  const { since, before } = options;
  const repo = options.repo && (await repoForGateway(options.repo));
  const found = await withSession(({ client }) => client.stats({ repo, since, before }));
  printResult(options, found, () => statsView(found));
  return EXIT.done;
}
