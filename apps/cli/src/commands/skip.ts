import type { SkipRequest } from "@laneway/domain";
import type { ExitStatus } from "../exit-status.ts";
import { actAndFollow, type FollowOptions, onRun } from "../follow/follow-run.ts";

export default function skip(id: string, task: string, options: FollowOptions & SkipRequest): Promise<ExitStatus> {
  const act = onRun(id, (client) => client.skip(id, task, { dependents: options.dependents }));
  return actAndFollow(options, act);
}
