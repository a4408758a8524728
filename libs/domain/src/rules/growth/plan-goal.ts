import { Draft } from "../../draft/draft.ts";
import type { Rule } from "../../draft/rule.ts";
import type { Failure } from "../../records/failure.ts";
import { requireApproval } from "../run/approval.ts";
import { addToTally } from "../tally.ts";
import { addTasks } from "../tasks/add-tasks.ts";
import { checkAgentTasks, invalidTasks } from "./agent-tasks.ts";

/** The plan agent's tasks for the run's goal, or for what its final review found. */
export function* addPlannedTasks(draft: Draft, raw: unknown): Rule<Failure | null> {
  const { tally, settings } = draft.run;
  const { defaults = {} } = settings;
  const checked = yield* checkAgentTasks(draft, raw, defaults);
  if ("mistakes" in checked) return invalidTasks(checked.mistakes);

  const tasks = checked.value;
  if (settings.approval === "plan" && tally.tasks === 0) draft.changeRun({ approvalDue: true });
  requireApproval(draft, tasks);
  addToTally(draft, { plannedTasks: tasks.length });
  yield* addTasks(draft, tasks);
  draft.emit("run.planned", { message: `${tasks.length} tasks` });
  return null;
}
