import { curatePrompt, curateResultSchema } from "@laneway/agents";
import type { CurateAssignment, Success } from "@laneway/domain";
import { openForReading, runReadOnlyAgent, type LaneContext } from "@laneway/lane";

export async function curate(lane: LaneContext<CurateAssignment>): Promise<Success> {
  const { assignment } = lane;
  const { lessons } = await runReadOnlyAgent(await openForReading(lane), {
    role: "curate",
    agent: assignment.agent,
    prompt: (howToReport) => curatePrompt(assignment, howToReport),
    schema: curateResultSchema,
  });
  return { code: "curated", lessons: lane.masker.maskValue(lessons) };
}
