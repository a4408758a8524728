import { inScope, LaneFailure, type Setup } from "@laneway/domain";
import { withMachineLock } from "@laneway/process";
import { messageOf } from "@laneway/runtime";
import { announce, note, type LaneContext } from "../lane.ts";
import { obtainFromTarget } from "../obtain-change.ts";
import { endOfOutput, listed } from "../reportable.ts";
import { noteOncePerRun } from "../warn-once.ts";
import { runShell, type ShellFailure } from "../workbench/run-shell.ts";
import type { Workbench } from "../workbench/workbench.ts";
import { clearSetup, restoreDownloads, restoreSetup } from "./restore-setup.ts";
import type { StoredSetup } from "./setup-cache.ts";
import { setupKey } from "./setup-key.ts";
import { areUnchanged, folderTiedToPath, setupFiles } from "./slot-files.ts";
import { storeDownloads, storeSetup } from "./store-setup.ts";

/** Null when the worktree is ready. */
type Outcome = ShellFailure | null;

export const LOCK_FILE = /([.-]lock(b|file|\.json|\.yaml)?|\bgo\.sum)$/;

/** Makes the worktree ready in the cheapest sound way: as the slot is, with a copy, or by running the plan's `setup`. */
export async function runSetup(bench: Workbench): Promise<Outcome> {
  const { lane } = bench;
  const { setup } = lane.assignment.settings;
  if (setup === undefined) return null;
  const key = await setupKey(lane, setup, bench.commit);
  const held = lane.slot.setup;
  if (held?.key === key && (await areUnchanged(lane.slot.dir, held.files, held.sinceMs))) return null;

  return setup.inputs.length === 0 ? runForThisLane(bench, setup, key) : copyOrRun(bench, setup, key);
}

/** Nothing says when the result of a `setup` without inputs is still good, so only its downloads are shared. */
async function runForThisLane(bench: Workbench, setup: Setup, key: string): Promise<Outcome> {
  const { worker, assignment, slot } = bench.lane;
  slot.setup = null;
  const wasClean = bench.isClean;
  if (wasClean) await restoreDownloads(bench);
  const failure = await runCommand(bench, setup);
  const isTrusted = failure === null && wasClean && bench.commit === bench.trusted;
  if (isTrusted && (await worker.setups.find(assignment.repo, key)) === null)
    await storeDownloads(bench, key, "it has no inputs").catch((error: unknown) => noteUnstored(bench.lane, error));
  return failure;
}

async function copyOrRun(bench: Workbench, setup: Setup, key: string): Promise<Outcome> {
  const { lane } = bench;
  const find = (): Promise<StoredSetup | null> => lane.worker.setups.find(lane.assignment.repo, key);
  // The second turn replaces a stored set-up that has turned out to be damaged.
  for (let turn = 1; turn <= 2; turn += 1) {
    if ((await find()) === null) {
      await obtainFromTarget(lane, bench.trusted);
      if (bench.commit !== bench.trusted && key !== (await setupKey(lane, setup, bench.trusted))) break;
      const made = await inTurn(bench, key, async () => ((await find()) ? "not here" : makeShared(bench, setup, key)));
      if (made !== "not here") return made;
    }
    const stored = await find();
    if (stored === null) break;
    if (stored.whyUnshared !== null) {
      announceUnshared(lane, stored.whyUnshared);
      break;
    }
    announce(lane, "step", "setup.copy", "copying the set-up");
    if (await restoreSetup(bench, stored, key)) return null;
  }
  return runForThisSlot(bench, setup, key);
}

/** Lanes that need one set-up at the same time wait for the first, in this process or another. */
async function inTurn<Result>(
  bench: Workbench,
  key: string,
  work: () => Promise<Result>,
): Promise<Result | ShellFailure> {
  const { lane } = bench;
  const late = new AbortController();
  const timer = setTimeout(() => late.abort(), bench.deadline - performance.now());
  const name = lane.worker.setups.dirOf(lane.assignment.repo, key);
  const onWait = (): void => announce(lane, "step", "setup.wait", "waiting for another lane's setup");
  try {
    return await withMachineLock(name, AbortSignal.any([lane.lease.signal, late.signal]), work, onWait);
  } catch (error) {
    if (error !== late.signal.reason) throw error;
    return { how: "ran out of time, while it waited for another lane's", output: "" };
  } finally {
    clearTimeout(timer);
  }
}

/**
 * Runs `setup` for every slot of the machine. It does so on a commit of the target, in an emptied slot, so that nothing
 * which an agent or a check has written can bear on it. Gives an outcome only if that has settled this lane's own set-up too.
 */
async function makeShared(bench: Workbench, setup: Setup, key: string): Promise<Outcome | "not here"> {
  const { lane } = bench;
  const isOwnCommit = bench.commit === bench.trusted;
  if (!isOwnCommit || !bench.isClean) await bench.startAfresh(bench.trusted);
  await restoreDownloads(bench);
  const failure = await runCommand(bench, setup);
  if (failure && isOwnCommit) return failure;

  try {
    const whyUnshared = failure ? null : await share(bench, setup, key);
    if (whyUnshared !== null && isOwnCommit) return await recordIfKept(bench, setup, key);
  } catch (error) {
    noteUnstored(lane, error);
    await bench.startAfresh(bench.commit);
    return "not here";
  }
  if (!isOwnCommit) await bench.startAfresh(bench.commit);
  return "not here";
}

/** Stores the set-up, and gives null. If it cannot be shared, it stores only the downloads, and says why. */
async function share(bench: Workbench, setup: Setup, key: string): Promise<string | null> {
  const obstacle = await obstacleToSharing(bench, setup);
  if (obstacle === null && (await storeSetup(bench, key))) return null;
  const why = obstacle ?? "its result is larger than LANEWAY_SETUP_CACHE_MB";
  announceUnshared(bench.lane, why);
  await storeDownloads(bench, key, why);
  return why;
}

async function obstacleToSharing(bench: Workbench, setup: Setup): Promise<string | null> {
  const lost = await whatWouldBeLost(bench, setup);
  if (lost !== null) return lost;
  if (setup.run.includes("LANEWAY_LANE_PORT")) return "it uses LANEWAY_LANE_PORT, which differs from slot to slot";
  const tied = folderTiedToPath(bench.lane.slot.dir);
  if (tied === undefined) return null;
  return `what it puts in ${tied} serves only one path. Have it make that inside the worktree, and name it in keep`;
}

/** For a task that changes the inputs, and for a set-up that cannot be shared. Nothing of it is stored. */
async function runForThisSlot(bench: Workbench, setup: Setup, key: string): Promise<Outcome> {
  const { slot } = bench.lane;
  if (slot.setup !== null) {
    await clearSetup(bench);
    bench.tools.furnish(slot.home);
  }
  await restoreDownloads(bench);
  return (await runCommand(bench, setup)) ?? recordIfKept(bench, setup, key);
}

/** Skipping `setup` is sound only if all that it has made is still there for the slot's next lane. */
async function recordIfKept(bench: Workbench, setup: Setup, key: string): Promise<null> {
  const lost = await whatWouldBeLost(bench, setup);
  if (lost !== null) {
    note(bench.lane, `setup will run for every lane, because ${lost}`);
    return null;
  }
  const { files } = await setupFiles(bench);
  await bench.lane.slot.recordSetup(
    key,
    files.flatMap(({ path, kind }) => (kind === "folder" ? [] : [path])),
  );
  return null;
}

/** What `setup` has done to the worktree that the next checkout would undo. Null if nothing that matters. */
async function whatWouldBeLost({ worktree }: Workbench, setup: Setup): Promise<string | null> {
  const added = await worktree.perishablePaths();
  if (added.length > 0) return `keep does not cover ${listed(added, 5)}`;
  const { modified } = await worktree.status({ wholeFolders: true });
  // Package managers reformat their own manifests and lock files, and no check needs that.
  const changed = modified.filter((path) => !inScope(setup.inputs, path) && !LOCK_FILE.test(path));
  return changed.length > 0 ? `it changes the tracked ${listed(changed, 5)}` : null;
}

function runCommand(bench: Workbench, setup: Setup): Promise<Outcome> {
  announce(bench.lane, "step", "setup.run", "running setup");
  return bench.tools.settings.withLogIns(bench.lane.slot.home, () => runShell(bench, "setup", setup));
}

function announceUnshared(lane: LaneContext, why: string): void {
  noteOncePerRun(lane, "setup.unshared", `Each slot runs setup for itself, because ${why}.`);
}

/** The cache only saves time, so a full disk there is no reason to fail a lane. */
function noteUnstored(lane: LaneContext, error: unknown): void {
  lane.lease.signal.throwIfAborted();
  note(lane, `the set-up could not be stored: ${messageOf(error)}`);
}

/** A builder that has changed the inputs has probably changed what `setup` had installed, too. */
export async function forgetOutdatedSetup(lane: LaneContext, delivered: string): Promise<void> {
  const { setup } = lane.assignment.settings;
  const held = lane.slot.setup;
  if (setup === undefined || held === null) return;
  if (held.key !== (await setupKey(lane, setup, delivered))) lane.slot.setup = { ...held, key: null };
}

/** For a `setup` that fails on a commit that holds none of the task's own work. */
export function setupFailed({ how, output }: ShellFailure): LaneFailure {
  const message = `The plan's setup command ${how}.${endOfOutput(output)}`;
  return new LaneFailure({ code: "setup.failed", message, output, systemic: true });
}
