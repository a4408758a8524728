import { join, posix } from "node:path";
import { allowedPaths, inScope, LaneFailure, traitsOf, type ReviewAssignment } from "@laneway/domain";
import { listed, mergedBaseCommit, type LaneContext } from "@laneway/lane";
import {
  changedPaths,
  filesMissingFromLfs,
  filesWithMergeMarkers,
  patchOf,
  printablePath,
  readBlob,
  SYMLINK_MODE,
  type ChangedPath,
} from "@laneway/workspace";

const LONGEST_LINK = 4096;
/** The name before the `..` may itself be a link, so the text does not tell where this leads. */
const TURNS_BACK = /(^|\/)(?!\.\.?\/)[^/]+\/(.*\/)?\.\.(\/|$)/;
const ADDED_MARKER = /^\+(<{7}|>{7}) /m;

/** Refuses what must not land whatever the checks and the review agent would say. It needs no checkout. */
export async function inspectChange(lane: LaneContext<ReviewAssignment>): Promise<ChangedPath[]> {
  const changed = await ownChanges(lane);
  await enforceScope(lane, changed);
  await refuseMarkers(lane, changed);
  await refuseRawLfsFiles(lane, changed);
  return changed;
}

/** What a merge takes over from base unchanged, such as a link, is not the task's doing. A narrowed scope still holds. */
async function ownChanges({
  assignment: { task, change },
  mirror,
}: LaneContext<ReviewAssignment>): Promise<ChangedPath[]> {
  const changed = await changedPaths(mirror, change.base, change.work);
  const source = task.scope.includes("**") ? await mergedBaseCommit(mirror, traitsOf(task), change) : null;
  if (source === null) return changed;
  const unlikeBase = new Set((await changedPaths(mirror, source, change.work)).map(({ path }) => path));
  return changed.filter(({ path }) => unlikeBase.has(path));
}

async function enforceScope(
  { assignment, mirror }: LaneContext<ReviewAssignment>,
  changed: readonly ChangedPath[],
): Promise<void> {
  const scope = allowedPaths(assignment.task, assignment.settings);
  const outside = changed.filter(({ path }) => !inScope(scope, path)).map(({ path }) => path);
  for (const { path, blob } of changed.filter((entry) => entry.mode === SYMLINK_MODE && inScope(scope, entry.path))) {
    const link = await readBlob(mirror, blob, LONGEST_LINK);
    const destination = posix.join(posix.dirname(path), link).replace(/\/$/, "");
    const leavesRepository = posix.isAbsolute(link) || destination.split("/")[0] === "..";
    if (leavesRepository || TURNS_BACK.test(link) || !inScope(scope, destination))
      outside.push(`${path} (a link to ${link})`);
  }
  if (outside.length === 0) return;
  const message = `The change reaches outside the task's scope: ${listed(outside.map(printablePath))}. Put those paths back as they were.`;
  throw new LaneFailure({ code: "scope.violation", message });
}

/** It searches the paths that were in conflict, and those to which a marker has moved. A document about markers can land. */
async function refuseMarkers(
  { assignment, mirror }: LaneContext<ReviewAssignment>,
  changed: readonly ChangedPath[],
): Promise<void> {
  const { conflicts, change } = assignment;
  if (conflicts.length === 0) return;
  const marked = await filesWithMergeMarkers(mirror, change.base, change.work);
  const suspects = new Set([...conflicts, ...marked.map(printablePath)]);
  const unresolved: string[] = [];
  for (const { path } of changed.filter((entry) => suspects.has(printablePath(entry.path)))) {
    const { text } = await patchOf(mirror, change.base, change.work, Infinity, [path]);
    if (ADDED_MARKER.test(text)) unresolved.push(printablePath(path));
  }
  if (unresolved.length > 0)
    throw new LaneFailure({ code: "merge.conflict", message: `Conflict markers are left in ${listed(unresolved)}.` });
}

/** A lane makes pointers of such files. But work may also come from an older worker, or from before the rule was added. */
async function refuseRawLfsFiles(
  { assignment, mirror, slot }: LaneContext<ReviewAssignment>,
  changed: readonly ChangedPath[],
): Promise<void> {
  const raw = await filesMissingFromLfs(mirror, assignment.change.work, changed, join(slot.dir, "attributes"));
  if (raw.length === 0) return;
  const message = `These paths belong in Git LFS, but are stored whole: ${listed(raw.map(printablePath))}. Write them anew, or put them back as they were.`;
  throw new LaneFailure({ code: "change.undeliverable", message });
}
