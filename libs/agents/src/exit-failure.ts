import { LaneFailure } from "@laneway/domain";
import type { Exit } from "@laneway/process";

/** What an agent's exit means, if it is a failure. A program that is missing will stay so; a full process table may not. */
export function exitFailure(exit: Exit): LaneFailure | null {
  const crashed = (how: string): LaneFailure =>
    new LaneFailure({ code: "agent.failed", message: `The agent ${how}.`, systemic: true });
  switch (exit.kind) {
    case "stopped":
      return null;
    case "exited":
      return exit.code === 0 ? null : crashed(`exited with status ${exit.code}`);
    case "killed":
      return crashed(`was killed by ${exit.signal}`);
    case "unspawnable":
      return new LaneFailure({ code: exit.permanent ? "agent.spawn_failed" : "worker.failed", message: exit.message });
  }
}
