import { checksForPaths } from "../plan/check-paths.ts";
import type { Check } from "../plan/command-schemas.ts";
import { longestGreenPrefix } from "./bisect.ts";

/** What is asked of one task in a stack. */
export interface StackedChecks {
  id: string;
  /** Tasks that it was built on. */
  beganOn: readonly string[];
  checks: readonly Check[];
  /** Those of `checks` that belong to tasks that landed while this one was under way. */
  inheritedChecks: readonly Check[];
  /** The files that it changes. They matter only to checks that have `paths`. */
  changed: readonly string[];
}

/** Run `checks` on the commit that holds the first `length` tasks of the stack. 0 is the target's head. */
export interface Probe {
  length: number;
  checks: Check[];
}

/** The first thing that failed in a probe. `check` is null when that was no check's command, such as the set-up. */
interface Failed {
  check: Check | null;
}

/** It yields each probe, and is told what failed in it, or null. */
type Search<Result, Red extends Failed> = Generator<Probe, Result, Red | null>;

/** The checks that the whole stack has to pass, unless some turn out to be obsolete. */
export function checksOfStack(planChecks: readonly Check[], stack: readonly StackedChecks[]): Check[] {
  return calledForBy(stack, [...planChecks, ...stack.flatMap(({ checks }) => checks)]);
}

/**
 * Whether a red check says the same of every part of a stack, so that the parts can be checked apart, side by side. That
 * is not so for a task's check, which may be obsolete, or for one with `paths`, which a part may not call for.
 */
export function holdsForEveryPart(planChecks: readonly Check[], { check }: Failed): boolean {
  return check === null || planChecks.some(({ run, paths }) => run === check.run && paths === undefined);
}

/**
 * Finds how many tasks of a stack can land together. `red` is why the next one cannot, and null if all can.
 *
 * A task's check guards its work against tasks that began without it. But a task that was built on it may have made that
 * check obsolete on purpose. So it counts only against the first sort, and only if they turn it from green to red.
 */
export function* findCulprit<Red extends Failed>(
  planChecks: readonly Check[],
  stack: readonly StackedChecks[],
): Search<{ green: number; red: Red | null }, Red> {
  /** Commands that are obsolete from the task at that index on. */
  const obsolete: { run: string; index: number }[] = [];

  function checksFor(length: number): Check[] {
    const prefix = stack.slice(0, length);
    const ofTasks = prefix.flatMap((task, place) =>
      task.checks.filter(({ run }) => {
        const indexes = obsolete.flatMap((each) => (each.run === run && each.index < length ? each.index : []));
        return !indexes.some((index) => inherits(task, run) || place < index);
      }),
    );
    return calledForBy(prefix, [...planChecks, ...ofTasks]);
  }

  for (;;) {
    const { green, red } = yield* bisect<Red>(stack.length, checksFor);
    const suspect = stack[green];
    if (!suspect || !red?.check) return { green, red };

    const { run } = red.check;
    const upToSuspect = stack.slice(0, green + 1);
    const callsFor = (checks: readonly Check[]): boolean =>
      calledForBy(upToSuspect, checks).some((check) => check.run === run);
    if (callsFor([...planChecks, ...ownChecksOf(suspect)])) return { green, red };

    const unknownToIt = stack.slice(0, green).filter(({ id }) => !suspect.beganOn.includes(id));
    const guards = [...suspect.inheritedChecks, ...unknownToIt.flatMap(ownChecksOf)];
    // A check may need what those before it build, so they run too.
    const upToRed = guards.slice(0, guards.findIndex((each) => each.run === run) + 1);
    const checks = calledForBy(upToSuspect, [...planChecks, ...upToRed]);
    if (callsFor(guards) && !(yield* failsOn<Red>(green, checks, run))) return { green, red };
    obsolete.push({ run, index: green });
  }
}

function calledForBy(tasks: readonly StackedChecks[], checks: readonly Check[]): Check[] {
  return checksForPaths(
    checks,
    tasks.flatMap(({ changed }) => changed),
  );
}

function ownChecksOf(task: StackedChecks): Check[] {
  return task.checks.filter(({ run }) => !inherits(task, run));
}

function inherits({ inheritedChecks }: StackedChecks, run: string): boolean {
  return inheritedChecks.some((check) => check.run === run);
}

function* bisect<Red extends Failed>(
  length: number,
  checksFor: (length: number) => Check[],
): Search<{ green: number; red: Red | null }, Red> {
  const reds = new Map<number, Red | null>();
  const search = longestGreenPrefix(length);
  let step = search.next();
  while (!step.done) {
    const red = yield { length: step.value, checks: checksFor(step.value) };
    reds.set(step.value, red);
    step = search.next(red === null);
  }
  return { green: step.value, red: reds.get(step.value + 1) ?? null };
}

/** Whether the command `run`, the last of `checks`, fails on that prefix. Any other that fails first is passed over. */
function* failsOn<Red extends Failed>(length: number, checks: Check[], run: string): Search<boolean, Red> {
  for (let remaining = checks; ;) {
    const failed = (yield { length, checks: remaining })?.check;
    if (!failed) return false;
    if (failed.run === run) return true;
    remaining = remaining.filter((check) => check.run !== failed.run);
  }
}
