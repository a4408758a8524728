import { advance } from "./advance.ts";
import type { Draft } from "./draft.ts";
import type { Rule } from "./rule.ts";

/** The caller has found that there is a free place, and that no other run is working on this target. */
export function* admitRun(draft: Draft): Rule {
  if (draft.run.state !== "queued") return;
  draft.changeRun({ state: "active", prepared: false });
  yield* advance(draft);
}
