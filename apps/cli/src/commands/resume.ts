import type { ExitStatus } from "../exit-status.ts";
import { actAndFollow, type FollowOptions } from "../follow/follow-run.ts";

export default function resume(id: string, options: FollowOptions): Promise<ExitStatus> {
  return actAndFollow(options, async (client) => {
    const before = await client.run(id);
    // A run can end in the moment that it is interrupted. Its report is then the right answer.
    if (before.state !== "done") await client.resume(id);
    return before;
  });
}
