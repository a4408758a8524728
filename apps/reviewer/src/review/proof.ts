import { LaneFailure, visibleChecks, type Check, type ReviewAssignment } from "@laneway/domain";
import { listed, LOCK_FILE, note, type LaneContext } from "@laneway/lane";
import { changedPaths, printablePath, type ChangedPath } from "@laneway/workspace";
import { CheckedTree, checkFailed, type Red } from "../checks/checked-tree.ts";
import { isAbsent } from "../gate-files/gate-edits.ts";
import { isManifest } from "../gate-files/manifests.ts";
import { isTest } from "../gate-files/usual-names.ts";
import { alteredCommit } from "./altered-commit.ts";
import { editsSince } from "./weakening.ts";

type ReviewLane = LaneContext<ReviewAssignment>;

/** Refuses work whose tests would pass without it. */
export async function requireProof(lane: ReviewLane, checks: readonly Check[]): Promise<void> {
  await requireFailure(lane, (await partsOfChange(lane, checks)).tests, checks);
}

/** For the first builder of `tests_first`, who is to deliver failing tests and nothing else. */
export async function requireFailingTestsAlone(lane: ReviewLane, checks: readonly Check[]): Promise<void> {
  const { tests, others } = await partsOfChange(lane, checks);
  // A test may need a new library.
  const code = others.filter(({ path }) => !isManifest(path) && !LOCK_FILE.test(path));
  if (code.length > 0) {
    const paths = listed(code.map(({ path }) => printablePath(path)));
    const message = `Only the tests are to be written now, and these are none: ${paths}. Put them back as they were.`;
    throw new LaneFailure({ code: "scope.violation", message });
  }
  await requireFailure(lane, [...tests, ...others], checks);
}

/** The definitions of the checks go with the tests, since a new test may have to be listed in one. */
async function partsOfChange(
  lane: ReviewLane,
  checks: readonly Check[],
): Promise<Record<"tests" | "others", ChangedPath[]>> {
  const { base, work } = lane.assignment.change;
  const { edits, newTests } = await editsSince(lane, base, checks);
  const ofGate = new Set([...edits, ...newTests].map(({ path }) => path));
  const changed = await changedPaths(lane.mirror, base, work);
  return {
    tests: changed.filter(({ path }) => ofGate.has(path)),
    others: changed.filter(({ path }) => !ofGate.has(path)),
  };
}

async function requireFailure(
  lane: ReviewLane,
  tests: readonly ChangedPath[],
  checks: readonly Check[],
): Promise<void> {
  const { settings, change } = lane.assignment;
  if (!tests.some((entry) => !isAbsent(entry) && isTest(settings, entry.path))) {
    const where = settings.tests
      ? `in ${listed(settings.tests)}`
      : "under one of the usual names, such as in a folder `test`";
    throw missing(`The change has no test. Add one ${where} that fails without the change.`);
  }

  note(lane, "checking that the change's tests fail on the base");
  const commit = await alteredCommit(lane, change.base, tests, "The base, with the change's tests");
  const withTests = new CheckedTree(lane, commit, change.base);
  const base = new CheckedTree(lane, change.base, change.base);
  // A hidden check would fail without the change whatever its tests are.
  let remaining = visibleChecks(checks);
  for (let red = await withTests.firstRed(remaining); red !== null; red = await withTests.firstRed(remaining)) {
    const { check } = red;
    if (red.cause !== "check" || check === null) {
      const { message, output } = checkFailed(red);
      throw missing(`The change's tests cannot be tried on the base. ${message}`, output);
    }
    const upToRed = remaining.slice(0, remaining.findIndex(({ run }) => run === check.run) + 1);
    if (!failsAlike(red, await base.firstRed(upToRed))) return;
    remaining = remaining.filter(({ run }) => run !== check.run);
  }
  const paths = listed(tests.map(({ path }) => printablePath(path)));
  throw missing(
    `The tests in ${paths} prove nothing: put on the base alone, they make no check fail. Add one that does.`,
  );
}

/** A check that fails in the same way without the tests has not noticed them. Times and counts are left out. */
function failsAlike(withTests: Red, without: Red | null): boolean {
  const essenceOf = ({ check, how, output }: Red): string =>
    [check?.run, how, output.replaceAll(/\d+/g, "")].join("\n");
  return without !== null && essenceOf(without) === essenceOf(withTests);
}

function missing(message: string, output?: string): LaneFailure {
  return new LaneFailure({ code: "proof.missing", message, output });
}
