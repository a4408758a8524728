import { Draft } from "../../draft/draft.ts";
import type { Rule } from "../../draft/rule.ts";
import { enqueue, renewRun } from "../../rules/run/renew-run.ts";
import { advance } from "../advance.ts";
import { forgiveStreaks } from "./forgive-streaks.ts";

/** A person has dealt with something, so a run that was waiting for one gets another turn. */
export function* carryOn(draft: Draft): Rule {
  if (draft.run.status.state === "needs_human") {
    yield* forgiveStreaks(draft);
    yield* renewRun(draft);
    enqueue(draft);
  }
  yield* advance(draft);
}
