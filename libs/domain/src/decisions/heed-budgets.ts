import { Draft } from "../draft/draft.ts";
import type { Rule } from "../draft/rule.ts";
import { setRunStatus } from "../rules/run/run-status.ts";
import { budgetOverrun } from "../rules/run/shared-budgets.ts";
import { advance } from "./advance.ts";
import { resumeRun } from "./steering/steer-run.ts";

/**
 * For a run whose budgets have changed through no act of its own: another run has spent them, an admin has set them, or
 * a new day has begun. It stops if one is used up, and goes on if that was all that it waited for.
 */
export function* heedBudgets(draft: Draft): Rule {
  const { status, halt } = draft.run;
  const waitsForBudget = status.state === "needs_human" && status.reason.remedy.type === "raise_budget";
  if (!waitsForBudget || halt !== null) return yield* advance(draft);

  const overrun = yield* budgetOverrun(draft);
  if (overrun) setRunStatus(draft, { state: "needs_human", reason: overrun });
  else yield* resumeRun(draft);
}
