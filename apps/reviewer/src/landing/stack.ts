import { commitSubject, type Failure, type LandAssignment, type BatchEntry } from "@laneway/domain";
import { listed, obtainChange, syncedCommit, type LaneContext } from "@laneway/lane";
import { changedPaths, merge, parseIdentity, userIdentity, type Identity } from "@laneway/workspace";

/** One task's place in the stack. `tip` is the stack's top once it has been added, or passed over. */
export type Step = { passenger: BatchEntry; tip: string } & ({ commit: string | null } | { conflict: Failure });

/** Stacks the batch on the head, one commit for each task, without a checkout. */
export async function stack(lane: LaneContext<LandAssignment>, head: string): Promise<Step[]> {
  const { mirror, assignment } = lane;
  const { author } = assignment.settings.commit;
  const identity = author === undefined ? await userIdentity(assignment.repo, mirror.access) : parseIdentity(author);
  const steps: Step[] = [];
  let tip = head;
  for (const passenger of assignment.batch) {
    await obtainChange(lane, passenger.change);
    const tree = await applyChange(lane, passenger, tip);
    const merged = await mergedParent(lane, passenger, tip);
    if (typeof tree !== "string") {
      steps.push({ passenger, tip, conflict: tree });
    } else if (merged.length === 0 && tree === (await mirror.treeOf(tip))) {
      steps.push({ passenger, tip, commit: null });
    } else {
      tip = await mirror.commit(tree, [tip, ...merged], commitMessage(assignment, passenger, identity), identity);
      steps.push({ passenger, tip, commit: tip });
    }
  }
  return steps;
}

/** A sync lands as a real merge, so that git knows from then on that the target holds that commit of base. */
async function mergedParent({ mirror }: LaneContext, { isSync, change }: BatchEntry, tip: string): Promise<string[]> {
  const source = isSync ? await syncedCommit(mirror, change) : null;
  return source === null || (await mirror.isAncestor(source, tip)) ? [] : [source];
}

/** The tree of `tip` with the task's change in it, or the conflict. */
async function applyChange(
  { mirror }: LaneContext,
  { change: { base, work } }: BatchEntry,
  tip: string,
): Promise<string | Failure> {
  if (tip === base) return mirror.treeOf(work);
  const { tree, clean, conflicts, messages } = await merge(mirror, tip, work);
  if (!clean) {
    const message = `The change conflicts with the target in ${listed(conflicts) || "the names of its folders"}.`;
    return { code: "merge.conflict", message, output: messages.slice(0, 20).join("\n").slice(0, 4000) };
  }
  // Git follows renames, so a clean merge can change a path that the task never touched and nobody has reviewed.
  const [reviewed, landing] = await Promise.all([changedPaths(mirror, base, work), changedPaths(mirror, tip, tree)]);
  const known = new Set(reviewed.map(({ path }) => path));
  const unreviewed = landing.map(({ path }) => path).filter((path) => !known.has(path));
  if (unreviewed.length === 0) return tree;
  return {
    code: "merge.conflict",
    message: `Files have been renamed on the target, so the change would now touch ${listed(unreviewed)}.`,
  };
}

/** No agent's text goes into it, so none can forge a trailer or close an issue. */
function commitMessage({ run, settings }: LandAssignment, passenger: BatchEntry, { name, email }: Identity): string {
  const trailers = [`Laneway-Run: ${run}`, `Laneway-Task: ${passenger.id}`];
  if (settings.commit.signoff) trailers.push(`Signed-off-by: ${name} <${email}>`);
  return `${commitSubject(settings.commit, passenger)}\n\n${trailers.join("\n")}\n`;
}
