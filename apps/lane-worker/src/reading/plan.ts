import { planPrompt, planResultSchema } from "@laneway/agents";
import type { PlanAssignment, Success } from "@laneway/domain";
import { openForReading, runReadOnlyAgent, type LaneContext } from "@laneway/lane";

/** The scheduler validates the tasks, since only it knows the rest of the run. */
export async function plan(lane: LaneContext<PlanAssignment>): Promise<Success> {
  const { assignment } = lane;
  const { tasks, summary = null } = await runReadOnlyAgent(await openForReading(lane), {
    role: "plan",
    agent: assignment.agent,
    prompt: (howToReport) => planPrompt(assignment, howToReport),
    schema: planResultSchema,
  });
  return { code: "planned", tasks: lane.masker.maskValue(tasks), summary };
}
