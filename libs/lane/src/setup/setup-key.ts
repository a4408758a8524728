import { digestOf, inScope, type Setup } from "@laneway/domain";
import { listFiles, SUBMODULE_MODE } from "@laneway/workspace";
import type { LaneContext } from "../lane.ts";
import { confinementOf } from "../network/confinement.ts";
import { stateOfCopiedFiles } from "../surroundings.ts";
import { RunTools } from "../toolchains/run-tools.ts";
import { VERSION_FILES } from "../toolchains/version-files.ts";
import { secretVariables } from "../workbench/environment.ts";

/** These choose or configure the tools, so they are inputs whether or not the plan says so. */
const TOOL_FILES = [...VERSION_FILES, ".npmrc", ".yarnrc", ".yarnrc.yml", "mise.toml", ".mise.toml", ".sdkmanrc"];

/** A digest of all that the result of `setup` on this commit depends on, as far as the plan lets that be known. */
export async function setupKey(lane: LaneContext, setup: Setup, commit: string): Promise<string> {
  const { env, keep } = lane.assignment.settings;
  // A tracked file in a kept folder is never copied, but the files around it may have been made from it.
  const watched = [...setup.inputs, ...TOOL_FILES, ...keep];
  const tracked = setup.inputs.length === 0 ? [] : await listFiles(lane.mirror, commit);
  return digestOf({
    run: setup.run,
    env,
    keep,
    confine: confinementOf(lane),
    inputs: setup.inputs,
    files: tracked.filter(({ path, mode }) => mode === SUBMODULE_MODE || inScope(watched, path)),
    copied: setup.inputs.length === 0 ? [] : await stateOfCopiedFiles(lane),
    secrets: secretVariables(lane.worker.settings, setup.secrets),
    tools: RunTools.of(lane).digestFor(setup.run),
    slots: lane.worker.settings.slotsDir,
    // What was too large to share under one bound may fit another.
    bound: lane.worker.setups.mostBytes,
    machine: `${process.platform} ${process.arch}`,
  });
}
