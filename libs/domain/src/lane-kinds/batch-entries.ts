import { digestOf } from "../digest.ts";
import { Draft } from "../draft/draft.ts";
import { attemptsOf, type TaskAtWork } from "../draft/owner-queries.ts";
import { read, type Rule } from "../draft/rule.ts";
import { findTasks } from "../draft/task-queries.ts";
import { known } from "../known.ts";
import { traitsOf } from "../plan/mode.ts";
import type { Check } from "../plan/command-schemas.ts";
import { hasReviewer } from "../plan/roles.ts";
import type { BatchEntry } from "../protocol/batch-entry.ts";
import { handInRef, laneRef } from "../protocol/lane-names.ts";
import { agentOf, type Attempt } from "../records/attempt.ts";
import type { Run } from "../records/run.ts";
import { landingNumberOf } from "../records/task.ts";
import { changeOf } from "./briefs.ts";

/** What the gate's lanes are told of tasks. `passed` are tasks below them that have passed, and count as landed. */
export function* entriesOf(draft: Draft, ids: readonly string[], passed: readonly string[] = []): Rule<BatchEntry[]> {
  const tasks = (yield* findTasks(draft, ids)).filter(({ status }) => status.state === "landing");
  const attempts = yield* attemptsOf(draft, tasks);
  const inheritedBy = yield* inheritance(draft, [...attempts.values()], passed);

  return tasks.map((task) => {
    const attempt = known(attempts.get(task.id), `the attempt at task ${task.id}`);
    const inherited = inheritedBy(attempt).filter(({ run }) => !task.spec.checks.some((own) => own.run === run));
    return entryOf(draft.run, { task, attempt }, inherited);
  });
}

export function entryOf({ settings }: Run, { task, attempt }: TaskAtWork, inheritedChecks: Check[]): BatchEntry {
  const { id, spec, follows } = task;
  return {
    id,
    title: spec.title,
    isSync: traitsOf(spec).mergeMethod === "merge",
    change: changeOf(attempt),
    checks: [...spec.checks, ...inheritedChecks],
    inheritedChecks,
    follows: [...follows],
    beganOn: [...attempt.beganOn],
    summary: attempt.summary,
    agent: agentOf(attempt),
    ...creditFor(attempt),
    reverts: spec.reverts ?? null,
    hasReviewer: hasReviewer(spec, settings),
    refs: refsOf(attempt),
  };
}

/** Once an agent has worked on a person's commit, that person is one of its authors, but no longer vouches for it. */
function creditFor({ author, people }: Attempt): Pick<BatchEntry, "author" | "trailers"> {
  const isPersons = author?.type === "person";
  const person = isPersons ? (people.at(-1) ?? null) : null;
  const others = people.filter((each) => each !== person).map((each) => `Co-authored-by: ${each}`);
  return { author: person, trailers: [...others, ...(isPersons ? author.trailers : [])] };
}

export function refsOf({ runId, author, buildLanes, stackLanes }: Attempt): string[] {
  const handedIn = author?.type === "person" ? [handInRef(runId, author.commit)] : [];
  return [...[...buildLanes, ...stackLanes].map(laneRef), ...handedIn];
}

/** For a lane that makes no commit. It may have hundreds of tasks, and their summaries can be long. */
export function withoutSummaries(entries: readonly BatchEntry[]): BatchEntry[] {
  return entries.map((entry) => ({ ...entry, summary: null }));
}

/** An attempt inherits the checks of the tasks that land before it, unless its work began on top of them. */
function* inheritance(
  draft: Draft,
  attempts: readonly Attempt[],
  passed: readonly string[],
): Rule<(attempt: Attempt) => Check[]> {
  const { landings } = draft.run.tally;
  const oldest = Math.min(landings, ...attempts.map(({ landingsBefore }) => landingsBefore));
  // The store sums the landed tasks up. These few have to be told apart, so they are read one by one.
  const named = [...new Set([...attempts.flatMap(({ beganOn }) => beganOn), ...passed])];
  const summed = oldest < landings ? yield* read((source) => source.checksLandedAfter(oldest, named)) : [];
  const single = (yield* findTasks(draft, named)).flatMap((task) => {
    const landing = passed.includes(task.id) ? Infinity : (landingNumberOf(task) ?? 0);
    return task.spec.checks.map((check) => ({ task: task.id, check, landing }));
  });

  return ({ landingsBefore, beganOn }) => {
    const ofOthers = [...summed, ...single.filter(({ task }) => !beganOn.includes(task))];
    const checks = ofOthers.filter(({ landing }) => landing > landingsBefore).map(({ check }) => check);
    return single.length === 0 ? checks : [...new Map(checks.map((check) => [digestOf(check), check])).values()];
  };
}
