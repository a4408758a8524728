import { digestOf, inScope, LaneFailure } from "@laneway/domain";
import { listFiles } from "@laneway/workspace";
import { note, type LaneContext } from "../lane.ts";
import { listed } from "../reportable.ts";
import { runShell, type ShellFailure } from "./run-shell.ts";
import type { Workbench } from "./workbench.ts";

/** Null for a `setup` without inputs, which runs every time. */
async function setupKey({ assignment, mirror }: LaneContext, commit: string): Promise<string | null> {
  const { setup, env } = assignment.settings;
  if (setup === undefined || setup.inputs.length === 0) return null;
  const inputs = (await listFiles(mirror, commit)).filter(({ path }) => inScope(setup.inputs, path));
  return digestOf({ run: setup.run, env, inputs });
}

/** Runs the plan's `setup`, unless this slot has run it on the same inputs. Null when the worktree is ready. */
export async function runSetup(bench: Workbench): Promise<ShellFailure | null> {
  const { slot, assignment } = bench.lane;
  const { setup } = assignment.settings;
  if (setup === undefined) return null;
  const key = await setupKey(bench.lane, bench.commit);
  if (key !== null && key === slot.setupKey) return null;

  slot.setupKey = null;
  const failure = await runShell(bench, "setup", setup);
  if (failure === null && key !== null && (await isKept(bench))) slot.setupKey = key;
  return failure;
}

/** Skipping `setup` is sound only if all that it has made is still there for the next lane. */
async function isKept({ lane, worktree }: Workbench): Promise<boolean> {
  const lost = await worktree.perishablePaths();
  if (lost.length > 0) note(lane, `setup will run for every lane, because keep does not cover ${listed(lost, 5)}`);
  return lost.length === 0;
}

/** A builder that has changed the inputs has probably changed what `setup` had installed, too. */
export async function forgetOutdatedSetup(lane: LaneContext, delivered: string): Promise<void> {
  if (lane.slot.setupKey !== null && lane.slot.setupKey !== (await setupKey(lane, delivered)))
    lane.slot.setupKey = null;
}

/** For a `setup` that fails on a commit that holds none of the task's own work. */
export function setupFailed({ how, output }: ShellFailure): LaneFailure {
  return new LaneFailure({ code: "setup.failed", message: `The plan's setup command ${how}.`, output, systemic: true });
}
