import type { ExitStatus } from "../exit-status.ts";
import { usageError } from "../failure.ts";
import { type Act, actAndFollow, type FollowOptions, onRun } from "../follow/follow-run.ts";

interface ApproveOptions extends FollowOptions {
  digest?: string;
  commit?: string;
}

export default function approve(id: string, task: string | undefined, options: ApproveOptions): Promise<ExitStatus> {
  return actAndFollow(options, approval(id, task, options));
}

/** An approval names what was read, so it can never cover something that changed since. */
function approval(id: string, task: string | undefined, { digest, commit }: ApproveOptions): Act {
  if (task && commit) return onRun(id, (client) => client.approveTask(id, task, commit));
  if (!task && digest) return onRun(id, (client) => client.approveRun(id, digest));
  throw usageError(
    "Approve a run with --digest, or one of its tasks with --commit.",
    `\`laneway status ${id}\` shows the whole command.`,
  );
}
