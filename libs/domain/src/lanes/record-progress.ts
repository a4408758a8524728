import { advance } from "../run/advance.ts";
import type { Draft } from "../run/draft.ts";
import type { Lane } from "../run/records.ts";
import type { Rule } from "../run/rule.ts";
import { laneRef } from "./kinds.ts";
import type { Standing } from "./messages.ts";
import type { Progress } from "./results.ts";
import { growUsage } from "./usage.ts";

export interface LeaseKey {
  lane: string;
  tokenHash: string;
}

/** The lane, if this token holds it now. A worker whose lease has been ended changes nothing any more. */
export function* heldLane(draft: Draft, { lane: id, tokenHash }: LeaseKey): Rule<Lane | null> {
  const lane = yield* draft.lane(id);
  return lane?.state === "claimed" && lane.tokenHash === tokenHash ? lane : null;
}

export function* recordProgress(draft: Draft, lease: LeaseKey, progress: Progress): Rule<Standing> {
  const lane = yield* heldLane(draft, lease);
  if (lane === null) return "lost";
  yield* applyProgress(draft, lane, progress);
  yield* advance(draft);
  return lane.stopRequested ? "stop" : "held";
}

export function* applyProgress(draft: Draft, lane: Lane, progress: Progress): Rule {
  const { serial, usage, work, announcements = [] } = progress;
  if (serial <= lane.progressSerial) return;
  for (const { level, code, message } of announcements.filter((each) => each.serial > lane.progressSerial))
    draft.emit(`lane.${level}`, { task: lane.task, lane: lane.id, kind: lane.kind, code, message });
  const before = lane.usage;
  draft.changeLane(lane, { progressSerial: serial, usage: growUsage(before, before, usage) });
  draft.changeRun({ usage: growUsage(draft.run.usage, before, usage) });
  if (lane.task === null) return;

  const task = yield* draft.task(lane.task);
  draft.changeTask(task, { usage: growUsage(task.usage, before, usage) });
  if (work === null || lane.kind !== "build") return;
  draft.changeTask(task, {
    work: work.commit,
    workRef: laneRef(lane.id),
    base: work.base,
    conflicts: work.conflicts,
    stale: task.stale && work.base === task.base,
  });
}
