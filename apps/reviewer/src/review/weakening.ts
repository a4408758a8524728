import type { Check, ReviewAssignment, Weakening } from "@laneway/domain";
import { announce, listed, note, type LaneContext } from "@laneway/lane";
import { changedPaths, patchOf, printablePath, type ChangedPath } from "@laneway/workspace";
import { CheckedTree, checkFailed, type Red } from "../checks/checked-tree.ts";
import { findGateEdits, type GateEdits } from "../gate-files/gate-edits.ts";
import { isTest } from "../gate-files/usual-names.ts";
import { alteredCommit } from "./altered-commit.ts";
import { mergeByGit } from "./merge-by-git.ts";

// A builder cannot lower the gate unseen. The checks are run again with its edits to the gate taken back.

const MOST_FILES_NAMED = 50;
const LONGEST_EDITS_BYTES = 30_000;

type ReviewLane = LaneContext<ReviewAssignment>;

/** Of the work's edits, those to the base's gate, and then those to the tests that its builder was given. */
export async function gateEditsOfWork(lane: ReviewLane, checks: readonly Check[]): Promise<GateEdits[]> {
  const { assignment, mirror } = lane;
  const { givenTests } = assignment;
  if (checks.length === 0 || assignment.isByGit) return [];

  const sinceBase = await editsSince(lane, (await mergeByGit(lane)) ?? assignment.change.base, checks);
  if (!givenTests) return sinceBase.edits.length > 0 ? [sinceBase] : [];

  const given = new Set((await changedPaths(mirror, givenTests.base, givenTests.commit)).map(({ path }) => path));
  const sinceGiven = await editsSince(lane, givenTests.commit, checks);
  const found = [
    { edits: sinceBase.edits, newTests: sinceBase.newTests.filter(({ path }) => !given.has(path)) },
    { edits: sinceGiven.edits.filter(({ path }) => given.has(path)), newTests: [] },
  ];
  return found.filter(({ edits }) => edits.length > 0);
}

export function editsSince(
  { mirror, assignment }: ReviewLane,
  before: string,
  checks: readonly Check[],
): Promise<GateEdits> {
  const { settings, change } = assignment;
  const commands = [...checks, settings.setup ?? []].flat().map(({ run }) => run);
  return findGateEdits({ mirror, settings, commands, before, after: change.work });
}

/** For work that has passed its checks. Null if it does so without those edits too. */
export async function findWeakening(
  lane: ReviewLane,
  { edits, newTests }: GateEdits,
  checks: readonly Check[],
): Promise<Weakening | null> {
  const files = edits.slice(0, MOST_FILES_NAMED).map(({ path }) => printablePath(path));
  note(lane, `checking again, without the change's edits to ${listed(files)}`);
  const { commit, red } = await checkWithout(lane, edits, checks);
  if (red === null) return null;
  // A new test may need a helper that was edited for it. An edit to a script or a setting could be hiding its failure.
  if (newTests.length > 0 && edits.every(({ path }) => isTest(lane.assignment.settings, path))) {
    note(lane, "checking once more, without its new tests either");
    if ((await checkWithout(lane, [...edits, ...newTests], checks)).red === null) return null;
  }

  announce(lane, "note", "check.edited", `The checks pass only with its edits to ${listed(files)}.`);
  const { message, output = "", isHidden = false } = checkFailed(red);
  const patch = await patchOf(lane.mirror, commit, lane.assignment.change.work, LONGEST_EDITS_BYTES);
  const shown = patch.cut ? `${patch.text}\n[... more follows ...]` : patch.text;
  return { type: "weakened", files, edits: shown, message, output, isHidden };
}

async function checkWithout(
  lane: ReviewLane,
  undoings: readonly ChangedPath[],
  checks: readonly Check[],
): Promise<{ commit: string; red: Red | null }> {
  const { base, work } = lane.assignment.change;
  const commit = await alteredCommit(lane, work, undoings, "The change, without its edits to the gate");
  return { commit, red: await new CheckedTree(lane, commit, base).firstRed(checks) };
}
