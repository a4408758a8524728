import type { TaskAtWork } from "../../draft/owner-queries.ts";
import { known } from "../../known.ts";
import { agentName, type AgentSpec } from "../../plan/agent-spec.ts";
import type { Reviewer } from "../../plan/roles-schema.ts";
import { builderOn, ladderOf, leadReviewerOf, panelOf, plannerOf, withFallbacks } from "../../plan/roles.ts";
import type { Lane } from "../../records/lane.ts";
import { seatNumberOf } from "../../records/owner.ts";
import type { Run } from "../../records/run.ts";

/** Whom the plan names for such a lane. `work` is left out for a lane of the whole run. */
export function choiceFor(
  { settings }: Run,
  { kind, owner }: Pick<Lane, "kind" | "owner">,
  work?: TaskAtWork,
): Reviewer {
  const task = work?.task.spec;
  switch (kind) {
    case "plan":
    case "curate":
      return plannerOf(settings);
    case "review":
    case "pick":
    case "final_review":
      return leadReviewerOf(settings, task);
    case "panel_review":
      // An amendment may have taken the seat away since the lane was claimed.
      return panelOf(settings, task)[known(seatNumberOf(owner), "the seat") - 1] ?? leadReviewerOf(settings, task);
    default:
      return builderOn(ladderOf(settings, task), work?.attempt.rung ?? 0);
  }
}

/** The plan's choice, or the fallback that the lane's claim has settled on. */
export function agentOfLane(run: Run, lane: Lane, work?: TaskAtWork): AgentSpec {
  const agents = withFallbacks(choiceFor(run, lane, work));
  return known(agents.find((agent) => agentName(agent) === lane.agent) ?? agents[0], "an agent");
}
