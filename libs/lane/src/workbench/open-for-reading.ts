import type { Assignment, RunBrief } from "@laneway/domain";
import { branchRef } from "@laneway/workspace";
import { announce, note, type LaneContext } from "../lane.ts";
import { Services } from "../services/services.ts";
import { announceAgentStep } from "../steps.ts";
import { runSetup } from "../setup/run-setup.ts";
import { Workbench } from "./workbench.ts";

/** The run's commit, for an agent that only reads. It can do that even when `setup` or a service fails, which may be its subject. */
export async function openForReading(
  lane: LaneContext<Extract<Assignment, RunBrief>>,
  since?: string,
): Promise<Workbench> {
  const { commit, target, base } = lane.assignment;
  await lane.mirror.obtain(commit, [branchRef(target), branchRef(base), commit]);
  const bench = await Workbench.open(lane, commit, since ?? commit);
  const failure = await runSetup(bench);
  if (failure) note(lane, `setup ${failure.how}; going on without it`);
  const brokenService = failure ? null : await new Services(bench).startAll();
  if (brokenService) announce(lane, "warning", "service.failed", brokenService.message);
  announceAgentStep(lane, "reading");
  return bench;
}
