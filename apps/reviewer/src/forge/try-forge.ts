import { join } from "node:path";
import { LaneFailure, laneRef, type PrepareAssignment } from "@laneway/domain";
import { announce, type LaneContext } from "@laneway/lane";
import { refusalOfWorkflow } from "@laneway/workspace";
import { withForge } from "./with-forge.ts";

const ACTIONS_ACCOUNT = "github-actions[bot]";

/** Finds out, before any agent is paid, whether the credential may do all that the run will ask of the forge. */
export function tryForge(lane: LaneContext<PrepareAssignment>): Promise<void> {
  return withForge(lane, async (forge) => {
    const { forgeRights = [] } = lane.assignment;
    await forge.defaultBranch();
    const missing = new Set<string>();
    for (const right of forgeRights) {
      const permission = await forge.lacks(right);
      if (permission !== null) missing.add(permission);
    }
    if (missing.size > 0) {
      const message = `This run needs more of the forge than its token or app may do. It lacks ${[...missing].join("; ")}.`;
      throw new LaneFailure({ code: "forge.refused", message });
    }

    const waitsForWorkflows = forgeRights.includes("pull_requests") || forgeRights.includes("ci");
    if (waitsForWorkflows && lane.worker.settings.env.GITHUB_ACTIONS && (await forge.account()) === ACTIONS_ACCOUNT) {
      const message =
        "The token is the one that GitHub Actions gives a job. What is pushed or opened with it starts no workflow, " +
        "so CI will not report on this run's work. Use a GitHub App or a personal token instead.";
      announce(lane, "warning", "forge.starts_no_ci", message);
    }
  });
}

/** For a run that has a task on GitHub's workflows. None of that task's work could even be saved. */
export async function requireWorkflowPushes({ mirror, assignment, slot }: LaneContext, parent: string): Promise<void> {
  const ref = `${laneRef(assignment.lane)}-probe`;
  const words = await refusalOfWorkflow(mirror, ref, parent, join(slot.dir, "probe.index"));
  if (words === null) return;
  const message =
    "A task's scope is in .github/workflows, and the remote refuses a commit there. Git's credential needs the " +
    `permission Workflows: write, or as a classic token the scope workflow. ${words}`;
  throw new LaneFailure({ code: "forge.refused", message });
}
