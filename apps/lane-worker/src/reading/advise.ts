import { advisePrompt, adviseResultSchema } from "@laneway/agents";
import { LaneFailure, type AdviseAssignment, type Success } from "@laneway/domain";
import { openForReading, runReadOnlyAgent, type LaneContext } from "@laneway/lane";
import { AnswerKeeper } from "./answer-keeper.ts";

/** The answer is the agent's summary, or else whatever it said. */
export async function advise(lane: LaneContext<AdviseAssignment>): Promise<Success> {
  const { assignment, masker } = lane;
  const said = new AnswerKeeper();
  const masking = masker.stream();
  const { summary } = await runReadOnlyAgent(await openForReading(lane), {
    role: "advise",
    agent: assignment.agent,
    prompt: (howToReport) => advisePrompt(assignment, howToReport),
    schema: adviseResultSchema,
    hear: (text) => said.write(masking.write(text)),
  });

  const keeper = summary ? new AnswerKeeper() : said;
  keeper.write(summary ? masker.mask(summary) : masking.end());
  const answer = keeper.answer();
  if (answer.text.trim() === "") throw new LaneFailure({ code: "agent.failed", message: "The agent gave no answer." });
  return { code: "answered", answer };
}
