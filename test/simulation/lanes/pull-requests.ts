import {
  laneRef,
  type BranchState,
  type DeliverAssignment,
  type PollAssignment,
  type PolledPull,
  type Reading,
  type Success,
} from "@laneway/domain";
import { SECOND } from "../world/agenda.ts";
import type { Pull } from "../world/forge.ts";
import { changedPaths, type Tree } from "../world/git.ts";
import type { World } from "../world/world.ts";
import { fail, type Job, type Steps } from "./job.ts";

// A model of apps/reviewer/src/pull-requests.

/** A lane that has been lost sends nothing more. */
function* reachForge(job: Job): Steps {
  const { random, weather, store } = job.world;
  yield* job.spend(2 * SECOND);
  job.stopIfAsked();
  if (store.lanes.get(job.lease.lane)!.state === "ended") fail("lane.stopped");
  if (weather.strikes("forgeDown") && random.chance(0.3))
    fail(random.pick(["forge.unreachable", "forge.unreachable", "forge.refused"]));
}

function peoplesCommits({ git, forge }: World, head: string, others: string[]): string[] {
  return [...forge.byPeople].filter((id) => git.holds(head, id) && !others.some((other) => git.holds(other, id)));
}

function stateOf(world: World, head: string, oldBase: string, intoHead: string): BranchState {
  const { git } = world;
  const shared = git.mergeBase(head, intoHead);
  const base = git.holds(head, oldBase) && !git.holds(shared, oldBase) ? oldBase : shared;
  const theirs = peoplesCommits(world, head, [base, intoHead]).map((id) => git.show(id));
  return { head, base, theirPaths: theirs.flatMap(({ parent, tree }) => changedPaths(git.tree(parent!), tree)) };
}

function onNewBase(world: World, tip: string, tree: Tree, from: string, to: string): string {
  return world.git.commit(tree, peoplesCommits(world, tip, [from, to]).length === 0 ? [to] : [tip, to]);
}

function findPull({ forge }: World, { pull, branch }: DeliverAssignment): Pull | undefined {
  if (pull.state === "open") return forge.get(pull.number);
  const last = pull.mayExist ? forge.lastFrom(branch) : undefined;
  return last?.isOpen === false && last.number === pull.replaces ? undefined : last;
}

export function* deliver(job: Job, assignment: DeliverAssignment): Steps<Success> {
  const { world } = job;
  const { git, forge } = world;
  const { branch, into, knownHead, entry } = assignment;
  const { base, work } = entry.change;
  yield* reachForge(job);
  const found = findPull(world, assignment);
  if (found?.isOpen === false) return { code: "found_ended", pull: { number: found.number, url: found.url } };
  const intoHead = forge.headOf(into) ?? fail("base.unready");
  if (found && into !== assignment.wasInto) found.into = into;

  const pushed = forge.headOf(branch);
  const tip = pushed ?? knownHead;
  const merged = git.merge(knownHead ?? base, work, tip ?? base);
  if (merged.conflicts.length > 0) {
    const both = git.commit(merged.tree, [work, tip!]);
    git.refs.set(laneRef(job.lease.lane), both);
    const state = { ...stateOf(world, tip!, base, intoHead), base: stateOf(world, both, base, intoHead).base };
    return { code: "diverged", branch: state, work: both, conflicts: merged.conflicts };
  }
  let head = tip ?? git.commit(merged.tree, [base]);
  const holdsBase = git.holds(head, base);
  const isThere = changedPaths(git.tree(head), merged.tree).length === 0 && (holdsBase || head !== knownHead);
  if (!isThere) head = holdsBase ? git.commit(merged.tree, [head]) : onNewBase(world, head, merged.tree, base, base);

  let from = stateOf(world, head, base, intoHead).base;
  if (!git.holds(intoHead, from)) {
    const moved = git.merge(from, head, intoHead);
    if (moved.conflicts.length > 0) fail("merge.conflict");
    [head, from] = [onNewBase(world, head, moved.tree, from, intoHead), intoHead];
  }

  yield* reachForge(job);
  if (changedPaths(git.tree(from), git.tree(head)).length === 0 && (!found || into === forge.target)) {
    if (found?.isOpen) forge.close(found);
    return { code: "nothing_to_deliver" };
  }
  if (forge.headOf(branch) !== pushed) fail("git.failed");
  forge.move(branch, head);
  world.observe("rewroteBranch", pushed, head, into);

  yield* reachForge(job);
  if (!found && (forge.headOf(into) === null || forge.headOf(branch) === null)) fail("forge.unreachable");
  const { number, url } = found ?? forge.create({ task: entry.id, branch, into });
  yield* reachForge(job);
  return { code: "delivered", pull: { number, url }, into, branch: stateOf(world, head, from, intoHead) };
}

export function* poll(job: Job, { pulls, everyMs }: PollAssignment): Steps<Success> {
  const { git } = job.world;
  for (;;) {
    yield* reachForge(job);
    const readings = pulls.flatMap((pull) => {
      const news = newsOf(job.world, pull);
      return news ? [{ task: pull.task, knownHead: pull.knownHead, ...news }] : [];
    });
    if (readings.length > 0) return { code: "polled", head: git.target!, readings };
    yield* job.spend(everyMs);
  }
}

function newsOf(
  world: World,
  { number, branch, knownHead, isWithdrawn, followed }: PolledPull,
): Partial<Reading> | null {
  const { git, forge } = world;
  const pull = number === null ? forge.lastFrom(branch) : forge.get(number);
  if (!pull) return { ending: null };
  if (pull.isOpen && isWithdrawn) forge.close(pull);
  if (!pull.isOpen) {
    const { url, lastHead, into, mergedAs } = pull;
    return {
      ending: { number: pull.number, url, head: lastHead!, into, mergedAs, isBaseGone: forge.headOf(into) === null },
    };
  }

  const [head, intoHead] = [forge.headOf(branch)!, followed && forge.headOf(followed.into)];
  if (!followed || !intoHead) return null;
  if (head !== knownHead) return { moved: stateOf(world, head, followed.base, intoHead) };
  if (!git.holds(intoHead, followed.base)) return { isAdrift: true };

  const isNew = ({ id }: { id: string }) => !followed.heard.includes(id);
  const refusal = (id: string, code: "merge.conflict" | "check.failed") => ({
    id,
    failure: { code, message: `Simulated ${code}.` },
  });
  const refusals = [
    ...(forge.trialMerge(pull).conflicts.length > 0 ? [refusal(`conflict:${head}:${intoHead}`, "merge.conflict")] : []),
    ...(forge.red.has(head) ? [refusal(`ci:${head}`, "check.failed")] : []),
  ].filter(isNew);
  const remarks = pull.remarks.filter(isNew);
  if (refusals.length + remarks.length > 0) return { refusals, remarks };
  if (followed.mayMerge && !forge.red.has(head) && forge.merge(pull, "squash")) world.observe("merged", pull.task);
  return null;
}
