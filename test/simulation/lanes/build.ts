import { laneRef, type AdoptAssignment, type BuildAssignment, type SavedWork, type Success } from "@laneway/domain";
import { changedPaths, MARKERS, type Tree } from "../world/git.ts";
import { FILES, filesIn, FLAWS, isFlawed, RETIRE_LINT } from "../world/project.ts";
import { hasRandomJudging } from "../world/random-judging.ts";
import { requestGrowth } from "./growth.ts";
import { fail, type Job, type Steps } from "./job.ts";

/** A model of apps/lane-worker/src/build, and of the agent that it runs. */
export function* build(job: Job, assignment: BuildAssignment): Steps<Success> {
  const { git, random, weather } = job.world;
  yield* job.reachRemote();
  if (assignment.task.mode === "sync" && assignment.change.ref === null && random.chance(0.3))
    return { code: "up_to_date" };
  let work = startingPoint(job, assignment);
  if (work.commit !== assignment.change.work) yield* save(job, work);

  // Some agents take notes in mid-turn.
  if (!job.isReleased && random.chance(0.5)) job.hearNotes();

  for (let checkpoints = random.between(weather.calm ? 1 : 0, 2); checkpoints > 0; checkpoints -= 1) {
    work = { ...work, commit: git.commit(edit(job, assignment, work), [work.commit]) };
    yield* save(job, work);
    yield* job.runAgent(["agent.failed", "agent.failed", "agent.timeout", "agent.idle", "agent.blocked"]);
    if (job.progress.notesHeard !== undefined) job.hearNotes();
  }

  if (weather.strikes("refusedSave")) fail("change.undeliverable");
  if (weather.strikes("growth")) return requestGrowth(job, assignment);
  const notes = [...assignment.notes, ...job.notes.slice(0, job.progress.notesHeard ?? 0)];
  job.world.observe("built", assignment.task.id, work.commit, notes);
  const rebuts = hasRandomJudging(assignment.settings) && assignment.feedback.at(-1)?.code === "review.rejected";
  const rebuttals = rebuts ? [{ finding: "Not like that.", evidence: "But it is right." }] : undefined;
  if (changedPaths(git.tree(work.base), git.tree(work.commit)).length > 0)
    return { code: "built", summary: "Changed it.", evidence: null, rebuttals };
  return random.chance(0.5) ? { code: "built", summary: null, evidence: "It is so already." } : fail("agent.no_change");
}

/** A model of apps/lane-worker/src/adopt. The person has built on the task's work, or else on the run's head. */
export function* adopt(job: Job, assignment: AdoptAssignment): Steps<Success> {
  const { git } = job.world;
  const { change, handedIn, mergeOnto } = assignment;
  yield* job.reachRemote();
  const theirBase = git.holds(handedIn, change.base) ? change.base : git.show(handedIn).parent!;
  const base = mergeOnto === null ? change.base : withAcceptedWork(job, mergeOnto, assignment);
  const { tree, conflicts } = git.merge(theirBase, handedIn, base);
  if (conflicts.length > 0) fail("commit.unusable");
  const work = { commit: git.commit(tree, [handedIn, base]), base };
  yield* job.reachRemote();
  git.refs.set(laneRef(job.lease.lane), work.commit);
  return { code: "adopted", work, summary: "Mended it.", people: ["Person <person@example.com>"], trailers: [] };
}

function withAcceptedWork(
  { world: { git } }: Job,
  head: string,
  { accepted }: BuildAssignment | AdoptAssignment,
): string {
  return accepted.reduce((onto, { id, change }) => {
    const { tree, conflicts } = git.merge(change.base, change.work, onto);
    if (conflicts.length > 0 || (change.ref !== null && !git.refs.has(change.ref))) fail("base.unready");
    return git.commitAccepted(tree, onto, { task: id, work: change.work });
  }, head);
}

function startingPoint(job: Job, assignment: BuildAssignment): SavedWork {
  const { git } = job.world;
  const { change, mergeOnto, conflicts } = assignment;
  const base = mergeOnto === null ? change.base : withAcceptedWork(job, mergeOnto, assignment);
  if (change.work === mergeOnto) return { commit: base, base, conflicts: [] };
  if (base === change.base) return { commit: change.work, base, conflicts: [...conflicts] };
  const merged = git.merge(change.base, change.work, base);
  return { commit: git.commit(merged.tree, [change.work, base]), base, conflicts: merged.conflicts };
}

function* save(job: Job, work: SavedWork): Steps {
  yield* job.reachRemote();
  job.world.git.refs.set(laneRef(job.lease.lane), work.commit);
  job.report(work);
}

/** It takes back its earlier mistakes, writes one file, and may make a new mistake. */
function edit({ world: { git, random, weather } }: Job, { task, lane }: BuildAssignment, work: SavedWork): Tree {
  const [base, tree] = [git.tree(work.base), { ...git.tree(work.commit) }];
  const allowed = filesIn(task.scope);
  for (const path of changedPaths(base, tree)) {
    if (allowed.includes(path) && tree[path] !== MARKERS && !isFlawed(tree[path]!)) continue;
    if (base[path] === undefined) delete tree[path];
    else tree[path] = base[path];
  }
  // A task that is not held to the check `lint` may break it, which makes that check of other tasks obsolete.
  const mayBreakLint = !task.checks.some(({ run }) => run === "lint");
  const breaksLint = mayBreakLint && (task.title === RETIRE_LINT || weather.strikes("obsoleteCheck"));
  tree[random.pick(allowed)] = breaksLint ? `lint${lane}` : lane;
  // Such a file passes alone, so only the gate finds two of them.
  if (weather.strikes("clash")) tree[random.pick(allowed)] = `clash${lane}`;
  if (weather.strikes("badEdit")) tree[random.pick(random.pick([allowed, allowed, FILES]))] = random.pick(FLAWS) + lane;
  return tree;
}
