import { later } from "../duration.ts";
import { openLane } from "../lanes/open-lane.ts";
import type { Draft } from "../run/draft.ts";
import { isComplete, type Lane, type Run, type Task } from "../run/records.ts";
import { isWorking } from "../states.ts";
import { changePublishing } from "./state.ts";

/** A cancellation must not hang on a reviewer that is not there. */
const LAST_WORD_WAIT_MS = 30_000;

/** Publishing runs beside the work, and never holds it up. */
export function attendToPublishing(draft: Draft): void {
  noteNews(draft);
  const { state, prepared, halt, publishing } = draft.run;
  const hasStarted = isWorking(state) && (prepared || publishing.begun);
  if (hasStarted && halt?.into !== "cancelled" && publishing.owed && publishing.lane === null)
    openPublishLane(draft, publishing.failure?.until, {});
}

/** For a run whose tasks have been cancelled. True if it has to wait for a lane that tells the forge so. */
export function publishCancellation(draft: Draft): boolean {
  noteNews(draft);
  const { begun, owed } = draft.run.publishing;
  if (begun && owed) openPublishLane(draft, undefined, { expiresAt: later(draft.now, LAST_WORD_WAIT_MS) });
  return begun && owed;
}

function openPublishLane(draft: Draft, backOffUntil: string | undefined, fields: Partial<Lane>): void {
  // It shares its slots with landing, which goes first.
  changePublishing(draft, { lane: openLane(draft, "publish", backOffUntil, { priority: 1, ...fields }).id });
}

/** Triage alone leaves no trace on an issue that it does not close. */
function isReported({ spec, triage }: Task): boolean {
  return spec.issue !== undefined && (spec.mode !== "triage" || triage?.verdict === "fixed");
}

function standingOf(run: Run): string | null {
  const { settings, landings, tally, halt } = run;
  if (!settings.pull_request || landings === 0) return null;
  const end = halt?.into === "cancelled" ? "cancelled" : isComplete(run);
  return [settings.pull_request, tally.tasks, tally.done, tally.parked, end].join();
}

function noteNews(draft: Draft): void {
  const { due, standing } = draft.run.publishing;
  const news = draft.takeNews().filter(isReported);
  const now = standingOf(draft.run);
  if (news.length === 0 && now === standing) return;
  changePublishing(draft, { owed: true, standing: now, due: [...new Set([...due, ...news.map(({ id }) => id)])] });
}
