import { Draft } from "../draft/draft.ts";
import type { Rule } from "../draft/rule.ts";
import { setRunStatus } from "../rules/run/run-status.ts";
import { advance } from "./advance.ts";

/** The caller has found that there is a free place, and that no other run is working on this target. */
export function* admitRun(draft: Draft): Rule {
  if (draft.run.status.state !== "queued") return;
  draft.changeRun({ prepared: false });
  setRunStatus(draft, { state: "active" });
  yield* advance(draft);
}
