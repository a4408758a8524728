import { Draft } from "../../draft/draft.ts";
import type { TaskAtWork } from "../../draft/owner-queries.ts";
import { agentName, type AgentSpec } from "../../plan/agent-spec.ts";
import { ladderOf } from "../../plan/roles.ts";
import type { Attempt } from "../../records/attempt.ts";

/** The attempt's next lane goes to the next agent of the ladder. False if it is at the top already. */
export function climbLadder(draft: Draft, { task, attempt }: TaskAtWork): boolean {
  const rung = attempt.rung + 1;
  // A person's work that is refused says nothing about any agent.
  if (attempt.author?.type === "person" || rung >= ladderOf(draft.run.settings, task.spec).length) return false;
  draft.attempts.change(attempt, { rung });
  return true;
}

/** This agent builds on the attempt from now on. */
export function changeBuilder(draft: Draft, attempt: Attempt, agent: AgentSpec): void {
  const name = agentName(agent);
  const builder = attempt.builders.find((each) => each.name === name) ?? { name, isJudged: false };
  const builders = [...attempt.builders.filter((each) => each !== builder), builder];
  draft.attempts.change(attempt, { author: { type: "agent", agent }, builders });
}
