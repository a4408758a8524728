import type { ExitStatus } from "../exit-status.ts";
import { actAndFollow, drive, type FollowOptions, printReport } from "../follow/follow-run.ts";
import { withSession } from "../session.ts";
import { isTerminal } from "../terminal/output.ts";
import { askApproval } from "./ask-approval.ts";
import { requireNewFile, savePlan } from "./save-plan.ts";

export interface GoalOptions extends FollowOptions {
  yes?: boolean;
  save?: string;
}

/** Runs a plan whose tasks the plan agent is yet to write. Where a person is there to read them, they wait. */
export async function runGoal(document: Record<string, unknown>, options: GoalOptions): Promise<ExitStatus> {
  const { save, yes, detach } = options;
  const asks = !yes && !detach && process.stdin.isTTY && isTerminal(process.stderr);
  if (save === undefined && !asks) return actAndFollow(options, (client) => client.submit(document));

  if (save !== undefined) await requireNewFile(save);
  const held = { ...document, approval: document.approval === "required" ? "required" : "plan" };
  return withSession(async (session) => {
    const planned = await drive(session, (client) => client.submit(held));
    if (save !== undefined) return savePlan(session.client, planned, save, options);
    return printReport(options, await askApproval(session, planned));
  });
}
