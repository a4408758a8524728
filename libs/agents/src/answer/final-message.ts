import type { AgentEnding, AgentJob } from "../adapter.ts";
import { findResult } from "./find-result.ts";

export const IN_FINAL_MESSAGE =
  "End your last message with it. That message must hold no other such object, not even as a quotation.";

/** The ending of an agent that has finished with this message. */
export function endWithMessage(job: AgentJob, message: string): AgentEnding {
  job.say(message);
  const { result, doubt } = findResult(message, job.schema);
  if (doubt) job.output()(`[laneway] The agent's last message ${doubt}.\n`);
  return { stopped: false, result };
}
