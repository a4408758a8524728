import type { Check } from "@laneway/domain";
import { note, type LaneContext } from "@laneway/lane";
import { CheckBench, type Trace } from "./check-bench.ts";
import { MOST_FACTS, TreeMemory } from "./tree-memory.ts";

/** Whether that check's command, or with null `setup`, changes the path on the base too, as it would a report or a timestamp. */
export type IsHabit = (command: string | null, path: string) => boolean;

interface PathChange {
  command: string | null;
  changed: string;
}

export function pathChanges(traces: readonly Trace[]): PathChange[] {
  return traces.flatMap(({ check, rewritten, created }) =>
    [...rewritten, ...created].map((changed) => ({ command: check?.run ?? null, changed })),
  );
}

/** Finds out which of the changes in `traces` happen on the base too. It runs the checks there, unless it remembers. */
export async function habitsOnBase(
  lane: LaneContext,
  base: string,
  checks: readonly Check[],
  traces: readonly Trace[],
): Promise<IsHabit> {
  const memory = new TreeMemory(lane, base);
  const traced = { traced: checks.map(({ run }) => run) };
  const seen = pathChanges(traces);
  const inQuestion = seen.flatMap(({ command, changed }) =>
    withFolders(changed).map((path) => ({ command, changed: path })),
  );
  if (inQuestion.length <= MOST_FACTS) {
    const [wasTraced, ...areKnown] = await memory.recall([traced, ...inQuestion]);
    const isHabit = isAmong(inQuestion.filter((_, index) => areKnown[index]));
    if (wasTraced || seen.every(({ command, changed }) => isHabit(command, changed))) return isHabit;
  }

  note(lane, "files have been changed: checking whether that happens on the base too");
  const onBase = await CheckBench.open(lane, base, base);
  // A task's own check is meant to fail on the base, and those after it still have to be seen.
  const trial = await onBase.trial(checks, { keepGoing: true });
  const habits = pathChanges(trial.traces);
  if (habits.length <= MOST_FACTS && trial.red?.cause !== "setup") await memory.record([traced, ...habits]);
  return isAmong(habits);
}

function isAmong(habits: readonly PathChange[]): IsHabit {
  const known = new Set(habits.map(({ command, changed }) => `${command}\0${changed}`));
  return (command, path) => withFolders(path).some((each) => known.has(`${command}\0${each}`));
}

/** The path and the folders that hold it, as in `a/b`, `a/`. A folder that is new on the base stands for all its files. */
function withFolders(path: string): string[] {
  const folders = [...path.matchAll(/\/(?!$)/g)].map(({ index }) => path.slice(0, index + 1));
  return [path, ...folders];
}
