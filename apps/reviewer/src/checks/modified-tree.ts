import { shellChecks, type Check } from "@laneway/domain";
import { listed, note, type FileChanges, type LaneContext } from "@laneway/lane";
import { changedPaths, printablePath } from "@laneway/workspace";
import type { Trace, Trial } from "./check-bench.ts";
import { habitsOnBase } from "./habits.ts";
import { nameOf, type Red } from "./red.ts";

/** A commit on which every check has exited with 0, and what those checks did to its files. */
export interface GreenTrial {
  lane: LaneContext;
  commit: string;
  base: string;
  checks: readonly Check[];
  traces: readonly Trace[];
  /** Runs checks on this commit or on its base, taking back what `undo` picks. */
  runTrial: (commit: string, checks: readonly Check[], undo?: Undo) => Promise<Trial>;
}

type Undo = (trace: Trace) => FileChanges;

const PATHS_NAMED = 10;

/**
 * Decides whether the checks have passed on the commit itself, or only on what they made of it. Null if on the commit.
 *
 * A check may not change a tracked file that it leaves alone on the base. Other changes are allowed, such as a report
 * or a timestamp, as long as no later check needs them in order to pass. One exception keeps plans working that build
 * in one check and test in the next: a later check may need what it needs on the base too.
 */
export async function findModifiedTree(green: GreenTrial): Promise<Red | null> {
  const { lane, commit, base, checks } = green;
  // Nothing can rely on the files that the last check creates.
  const traces = green.traces.map((trace) => (trace.check === checks.at(-1) ? { ...trace, created: [] } : trace));
  if (!traces.some(isChange)) return null;

  const isHabit = await habitsOnBase(lane, base, checks, traces);
  for (const { check, rewritten, output } of traces) {
    const paths = check ? rewritten.filter((path) => !isHabit(check.run, path)) : [];
    if (paths.length === 0) continue;
    return {
      cause: "modified_tree",
      check,
      subject: nameOf(check),
      how: `changed ${named(paths)}`,
      output,
    };
  }

  const inChange = new Set((await changedPaths(lane.mirror, base, commit)).map(({ path }) => path));
  const undoAllDoubtful: Undo = ({ check, rewritten, created }) => ({
    // A `setup` that always rewrites a lock file is common, and not worth running every check twice.
    rewritten: rewritten.filter((path) => check !== null || inChange.has(path) || !isHabit(null, path)),
    created: created.filter((path) => !isHabit(check?.run ?? null, path)),
  });
  const red = await redAfterUndoing(green, undoAllDoubtful);
  if (red === null || !(await baseRelies(green, undoAllDoubtful))) return red;

  // Even so, the task's own files have to pass as it delivered them.
  const undoOwnFiles: Undo = ({ rewritten }) => ({
    rewritten: rewritten.filter((path) => inChange.has(path)),
    created: [],
  });
  return redAfterUndoing(green, undoOwnFiles);
}

function named(paths: readonly string[]): string {
  return listed(paths.map(printablePath), PATHS_NAMED);
}

function isChange({ rewritten, created }: FileChanges): boolean {
  return rewritten.length + created.length > 0;
}

/** Runs the checks anew, and takes some of each command's changes back before the next command can see them. */
async function redAfterUndoing(
  { lane, commit, checks, traces, runTrial }: GreenTrial,
  undo: Undo,
): Promise<Red | null> {
  const undone = traces.slice(0, -1).map((trace) => ({ ...trace, ...undo(trace) }));
  if (!undone.some(isChange)) return null;

  const pathsOf = ({ rewritten, created }: Trace): string[] => [...rewritten, ...created];
  const paths = named(undone.flatMap(pathsOf));
  note(lane, `checking again, without what earlier commands do to ${paths}`);
  const { red } = await runTrial(commit, checks, undo);
  if (!red?.check) return red;

  const { check } = red;
  const before = undone.slice(0, checks.indexOf(check) + 1).filter(isChange);
  // With nothing taken back before it, the check has simply failed this time.
  if (before.length === 0) return red;
  const changes = before.map((trace) => `${nameOf(trace.check)} changed ${named(pathsOf(trace))}.`);
  const subject = `${changes.join(" ")} Without that, the check \`${check.run}\``;
  return { ...red, cause: "modified_tree", subject, namesHidden: before.some((trace) => trace.check?.hidden) };
}

/** Whether the plan's checks pass on the base only thanks to such changes. */
async function baseRelies({ lane, base, checks: allChecks, runTrial }: GreenTrial, undo: Undo): Promise<boolean> {
  const checks = shellChecks(lane.assignment.settings).filter(({ run }) =>
    allChecks.some((check) => check.run === run),
  );
  if (checks.length === 0) return false;
  note(lane, "checking whether the base needs those changes too");
  if ((await runTrial(base, checks, undo)).red === null) return false;
  return (await runTrial(base, checks)).red === null;
}
