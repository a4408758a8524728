import { Draft } from "../../draft/draft.ts";
import type { RunStatus } from "../../records/run.ts";

/** A change of state becomes an event. */
export function setRunStatus(draft: Draft, status: RunStatus): void {
  const isNewState = status.state !== draft.run.status.state;
  draft.changeRun({ status });
  if (!isNewState) return;
  const reason = status.state === "needs_human" ? status.reason : null;
  draft.emit(`run.${status.state}`, { code: reason?.code, message: reason?.message });
}
