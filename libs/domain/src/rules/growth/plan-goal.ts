import { Draft } from "../../draft/draft.ts";
import type { Rule } from "../../draft/rule.ts";
import type { Failure } from "../../records/failure.ts";
import { requireApproval } from "../run/approval.ts";
import { addToTally } from "../tally.ts";
import { addTasks } from "../tasks/add-tasks.ts";
import { checkAgentTasks, invalidTasks } from "./agent-tasks.ts";

/** The plan agent's tasks for the run's goal, or for what its final review found. */
export function* addPlannedTasks(draft: Draft, tasks: unknown): Rule<Failure | null> {
  const checked = yield* checkAgentTasks(draft, tasks);
  if ("mistakes" in checked) return invalidTasks(checked.mistakes);

  const { tally, settings } = draft.run;
  if (settings.approval === "plan" && tally.tasks === 0) draft.changeRun({ approvalDue: true });
  requireApproval(draft, checked.value);
  addToTally(draft, { plannedTasks: checked.value.length });
  yield* addTasks(draft, checked.value);
  draft.emit("run.planned", { message: `${checked.value.length} tasks` });
  return null;
}
