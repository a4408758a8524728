import { digestOf, inScope, LaneFailure } from "@laneway/domain";
import { listFiles } from "@laneway/workspace";
import type { Lane } from "../lane.ts";
import { runShell, type ShellFailure } from "./run-shell.ts";
import type { Workbench } from "./workbench.ts";

/** Null for a `setup` without inputs, which runs every time. */
async function setupKey({ assignment, mirror }: Lane, commit: string): Promise<string | null> {
  const inputs = assignment.settings.setup?.inputs ?? [];
  if (inputs.length === 0) return null;
  return digestOf((await listFiles(mirror, commit)).filter(({ path }) => inScope(inputs, path)));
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
  if (failure === null) slot.setupKey = key;
  return failure;
}

/** A builder that has changed the inputs has probably changed what `setup` had installed, too. */
export async function forgetOutdatedSetup(lane: Lane, delivered: string): Promise<void> {
  if (lane.slot.setupKey !== null && lane.slot.setupKey !== (await setupKey(lane, delivered)))
    lane.slot.setupKey = null;
}

/** For a `setup` that fails on a commit that holds none of the task's own work. */
export function setupFailed({ how, output }: ShellFailure): LaneFailure {
  return new LaneFailure({ code: "setup.failed", message: `The plan's setup command ${how}.`, output, systemic: true });
}
