import { LaneFailure, shellChecks, type Assignment } from "@laneway/domain";
import type { LaneContext } from "../lane.ts";
import { warnOncePerRun } from "../warn-once.ts";
import { RunTools } from "./run-tools.ts";

const NO_SHELL =
  "No shell has submitted or resumed this run since the local stack started, so its lanes get the stack's PATH and " +
  "secrets. To give them yours, run `laneway pause` and then `laneway resume` on it.";

/** The run's tools, once the user has been told whatever about them would surprise. */
export function toolsFor(lane: LaneContext): RunTools {
  if (lane.worker.shell === "missing") warnOncePerRun(lane, "shell.missing", NO_SHELL);
  const tools = RunTools.of(lane);
  lane.masker.add(tools.secrets);

  // A builder is stopped too, so that no agent is paid for work that could not be checked.
  const checks = checkCommands(lane.assignment);
  const leak = checks.length > 0 ? tools.redirection.leakInto(lane.slot, checks) : null;
  if (leak !== null) {
    RunTools.forget(lane);
    throw new LaneFailure({ code: "toolchain.leaks", message: leak });
  }
  const { warning } = tools.redirection;
  if (warning !== null) warnOncePerRun(lane, "toolchain.redirected", warning);
  return tools;
}

function checkCommands(assignment: Assignment): string[] {
  const tasks = "batch" in assignment ? assignment.batch : "task" in assignment ? [assignment.task] : [];
  return [...shellChecks(assignment.settings), ...tasks.flatMap(({ checks }) => checks)].map(({ run }) => run);
}
