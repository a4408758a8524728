import type { RunReport } from "@laneway/api";
import type { Query } from "@laneway/forge";
import { requireAgents } from "../doctor/check-agents.ts";
import { EXIT, type ExitStatus } from "../exit-status.ts";
import { driveAll, type FollowOptions } from "../follow/follow-run.ts";
import { isRemote, withSession } from "../session.ts";
import { printResult } from "../terminal/output.ts";
import { reportView } from "../views/report.ts";
import type { IssueFlags } from "./issue-flags.ts";
import { plansOfIssues } from "./issue-plans.ts";

/** One run for each target, all at once. */
export async function runIssues(
  file: string | undefined,
  query: Query,
  options: IssueFlags & FollowOptions,
): Promise<ExitStatus> {
  const { plans, leftOut } = await plansOfIssues(file, query, options, { toPreview: false });
  if (!isRemote()) for (const { plan } of plans) requireAgents(plan);
  const runs =
    plans.length === 0
      ? []
      : await withSession(async (session) => {
          const { client } = session;
          const acts = plans.map(
            ({ document }) =>
              (): Promise<RunReport> =>
                client.submit(document),
          );
          if (!options.detach) return driveAll(session, acts);
          return Promise.all(acts.map(async (act) => client.timedReport((await act()).id)));
        });

  const views = runs.map((run) =>
    options.detach ? `Follow it: laneway status ${run.id} --follow` : `\n${reportView(run, {})}`,
  );
  printResult(options, { runs, left_out: leftOut }, () => views.join("\n") || "No issue is left to run.");
  const isDone = options.detach || runs.every(({ state }) => state === "done");
  return isDone && !leftOut.some(({ held }) => held) ? EXIT.done : EXIT.unfinished;
}
