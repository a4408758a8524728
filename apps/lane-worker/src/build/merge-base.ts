import type { BuildAssignment } from "@laneway/domain";
import { headOfBase, note, syncedCommit, type LaneContext } from "@laneway/lane";
import { merge } from "@laneway/workspace";
import { MOST_CONFLICTS, type StartingPoint } from "./starting-point.ts";

/** A sync task's starting point, with base merged into it. Null when the target lacks nothing of base. */
export async function withBaseMerged(
  lane: LaneContext<BuildAssignment>,
  start: StartingPoint,
): Promise<StartingPoint | null> {
  const { mirror, assignment } = lane;
  // Base is merged once. Were it merged anew each round, a busy base could keep the task from ever landing.
  if ((await syncedCommit(mirror, { base: start.base, work: start.commit })) !== null) return start;

  const source = await headOfBase(mirror, assignment.base);
  if (await mirror.isAncestor(source, start.commit)) return null;
  const { tree, conflicts, messages } = await merge(mirror, start.commit, source);
  note(lane, `merged ${assignment.base} at ${source.slice(0, 12)}, with ${conflicts.length} paths in conflict`);
  return {
    commit: await mirror.commit(tree, [start.commit, source], assignment.task.title),
    base: start.base,
    conflicts: conflicts.slice(0, MOST_CONFLICTS),
    conflictMessages: messages.slice(0, MOST_CONFLICTS),
  };
}

/** A clean merge that nobody has objected to, or given a prompt, needs no agent. */
export function needsBuilder(
  { task, feedback, notes }: BuildAssignment,
  { conflicts, conflictMessages }: StartingPoint,
): boolean {
  return task.prompt !== task.title || [feedback, notes, conflicts, conflictMessages].some(({ length }) => length > 0);
}
