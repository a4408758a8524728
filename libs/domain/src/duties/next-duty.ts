import { isCurationDue } from "../lessons/curate.ts";
import type { Draft } from "../run/draft.ts";
import type { Duty } from "../run/records.ts";
import type { Rule } from "../run/rule.ts";

export function newDuty(kind: Duty["kind"]): Duty {
  return { kind, lane: null, attempts: 0, deferrals: 0, limitedSince: null, lastFailure: null };
}

/** A run with no task left to do has one of these to do before it is done, or none. */
export function* chooseDuty(draft: Draft): Rule {
  const { duty, tally } = draft.run;
  const kind = duty === null && tally.done === tally.tasks ? yield* nextKind(draft) : null;
  if (kind !== null) draft.changeRun({ duty: newDuty(kind) });
  const state = draft.run.duty?.kind === "final_review" ? "reviewing" : "active";
  if (draft.run.state !== state) draft.changeRun({ state });
}

function* nextKind(draft: Draft): Rule<Duty["kind"] | null> {
  const { tally, settings, finalAccepted, curated } = draft.run;
  if (tally.tasks === 0) return "plan";
  if (settings.final_review && !finalAccepted) return "final_review";
  return settings.lessons && !curated && (yield* isCurationDue()) ? "curate" : null;
}
