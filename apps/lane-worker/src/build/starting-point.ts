import { traitsOf, type BuildAssignment, type SavedWork } from "@laneway/domain";
import {
  headOfBase,
  mergedBaseCommit,
  note,
  obtainChange,
  obtainFromTarget,
  settleGenerated,
  type LaneContext,
} from "@laneway/lane";
import { branchRef, merge, mergeBranches, type Merge } from "@laneway/workspace";
import { withAcceptedWork } from "./accepted-base.ts";
import { commitsToUndo } from "./commits-to-undo.ts";
import { mergeOntoHead } from "./merge-onto-head.ts";
import { obtainNamedCommit, unusableCommit } from "./named-commit.ts";
import { findStrandedWork } from "./stranded-work.ts";

export interface StartingPoint extends SavedWork {
  /** What git says of the conflicts that the builder has to resolve first. */
  conflictReport: string[];
  /** It holds a merge of base, which is a change to history even if it leaves the files as they were. */
  holdsMerge: boolean;
  /** For a task that git can do alone: what is to be said of the work if it needs no builder. */
  gitSummary: string | null;
}

/** Only the list is bounded. The markers are in the files either way. */
const MOST_CONFLICTS = 1000;

/** The commit that the builder starts on. Null when the task is to merge or to undo something, and that has been done. */
export async function findStartingPoint(lane: LaneContext<BuildAssignment>): Promise<StartingPoint | null> {
  const saved = await savedWorkOnHead(lane);
  const { task } = lane.assignment;
  if (task.reverts !== undefined) return withCommitUndone(lane, saved, task.reverts);
  return traitsOf(task).mergeMethod === "merge" ? withBaseMerged(lane, saved) : saved;
}

/** The task's last saved work, merged onto a newer base where that is called for. */
async function savedWorkOnHead(lane: LaneContext<BuildAssignment>): Promise<StartingPoint> {
  const { mirror, assignment } = lane;
  const { change, mergeOnto } = assignment;
  await obtainChange(lane, change);
  const saved = (await findStrandedWork(lane)) ?? change;
  if (mergeOnto !== null) await obtainFromTarget(lane, mergeOnto);
  const base = mergeOnto === null ? change.base : await withAcceptedWork(lane, mergeOnto);

  const unmerged = {
    base,
    conflicts: [...assignment.conflicts],
    conflictReport: [],
    holdsMerge: false,
    gitSummary: null,
  };
  if (saved.base === base) return { ...unmerged, commit: saved.work };
  const hasNotBegun = saved.work === mergeOnto;
  if (hasNotBegun) return { ...unmerged, commit: base };

  const sides = { preferred: base, other: saved.work, base };
  const merged = await settleGenerated(lane, await mergeOntoHead(lane, saved, base), sides);
  note(lane, `merged the work so far onto ${base.slice(0, 12)}, with ${merged.conflicts.length} paths in conflict`);
  const conflicts = [...new Set([...merged.conflicts, ...assignment.conflicts])].slice(0, MOST_CONFLICTS);
  const messages = merged.messages.slice(0, MOST_CONFLICTS);
  return {
    commit: await mirror.commit(merged.tree, [saved.work, base], `Merge the target into task ${assignment.task.id}`),
    base,
    conflicts,
    conflictReport: messages.length > 0 ? [...messages, ...conflicts] : [],
    holdsMerge: false,
    gitSummary: null,
  };
}

async function withBaseMerged(lane: LaneContext<BuildAssignment>, start: StartingPoint): Promise<StartingPoint | null> {
  const { mirror, assignment } = lane;
  const gitSummary = `Git merged ${assignment.base} without a conflict.`;
  // Base is merged once. Were it merged anew each round, a busy base could keep the task from ever landing.
  const earlier = await mergedBaseCommit(mirror, traitsOf(assignment.task), { base: start.base, work: start.commit });
  if (earlier !== null) return { ...start, conflictReport: openConflicts(start), holdsMerge: true, gitSummary };

  const source = await headOfBase(mirror, assignment.base);
  if (await mirror.isAncestor(source, start.commit)) return null;
  // What people have pinned or upgraded on base must not be undone when the target is merged back into it.
  const sides = { preferred: source, other: start.commit, base: start.base };
  const byGit = await mergeBranches(mirror, start.commit, source);
  const merged = await settleGenerated(lane, byGit, sides);
  note(lane, `merged ${assignment.base} at ${source.slice(0, 12)}, with ${merged.conflicts.length} paths in conflict`);
  return {
    commit: await mirror.commit(merged.tree, [start.commit, source], assignment.task.title),
    base: start.base,
    ...conflictsOf(merged),
    holdsMerge: true,
    gitSummary,
  };
}

async function withCommitUndone(
  lane: LaneContext<BuildAssignment>,
  start: StartingPoint,
  commit: string,
): Promise<StartingPoint | null> {
  const { mirror, assignment } = lane;
  // Work from an earlier lane may not be git's alone, and what is would land with no review.
  const hasBegun = start.commit !== start.base;
  if (hasBegun) return { ...start, conflictReport: openConflicts(start) };

  await obtainNamedCommit(lane, commit, branchRef(assignment.target));
  const { oldest, caveat } = await commitsToUndo(lane, commit);
  const parent = await mirror.readRef(`${oldest}^`);
  if (parent === null) throw unusableCommit(oldest, "has no parent to go back to.");
  await mirror.obtain(parent, []);
  const byGit = await merge(mirror, { base: commit, ours: start.commit, theirs: parent });
  const undone = await settleGenerated(lane, byGit, { preferred: start.commit, other: parent, base: start.base });
  if (undone.clean && undone.tree === (await mirror.treeOf(start.commit))) return null;
  note(lane, `undid ${commit.slice(0, 12)}, with ${undone.conflicts.length} paths in conflict`);
  const undoing = await mirror.commit(undone.tree, [start.commit], assignment.task.title);
  const gitSummary = caveat ?? "Git undid it without a conflict.";
  return { ...start, commit: undoing, ...conflictsOf(undone), gitSummary };
}

function conflictsOf(merged: Merge): Pick<StartingPoint, "conflicts" | "conflictReport"> {
  const conflicts = merged.conflicts.slice(0, MOST_CONFLICTS);
  return { conflicts, conflictReport: [...merged.messages.slice(0, MOST_CONFLICTS), ...conflicts] };
}

/** An earlier lane's conflicts are known only by their paths. */
function openConflicts({ conflictReport, conflicts }: StartingPoint): string[] {
  return conflictReport.length > 0 ? conflictReport : conflicts;
}

/** A clean merge or revert that nobody has objected to, or given a prompt, needs no agent. */
export function isDoneByGit({ task, feedback, notes }: BuildAssignment, start: StartingPoint): boolean {
  const hasInstructions = task.prompt !== task.title || feedback.length > 0 || notes.length > 0;
  return start.gitSummary !== null && start.conflictReport.length === 0 && !hasInstructions;
}
