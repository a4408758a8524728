import { statSync } from "node:fs";
import { join } from "node:path";
import { digestOf } from "@laneway/domain";
import { scanFiles } from "@laneway/workspace";
import type { LaneContext } from "./lane.ts";
import { confinementOf } from "./network/confinement.ts";
import { RunTools } from "./toolchains/run-tools.ts";

/** A digest of what the result of a check depends on besides the tree, as far as Laneway can know it. */
export async function surroundingsOfCheck(lane: LaneContext, command: string): Promise<string> {
  const { setup, services, env, keep } = lane.assignment.settings;
  const tools = RunTools.of(lane);
  const commands = [setup?.run ?? "", ...(services ?? []).map(({ run }) => run), command];
  return digestOf({
    plan: { setup, services, env, keep, confine: confinementOf(lane) },
    tools: commands.map((each) => tools.digestFor(each)),
    copied: await stateOfCopiedFiles(lane),
    machine: [process.platform, process.arch, lane.worker.sandbox.kind],
  });
}

/** One entry for each path in the plan's `copy`, which changes when its files do. */
export function stateOfCopiedFiles({ assignment: { repo, settings } }: LaneContext): Promise<string[]> {
  return Promise.all(settings.copy.map((path) => stateOf(join(repo, path))));
}

async function stateOf(path: string): Promise<string> {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats?.isDirectory() ? (await scanFiles(path)).digest : `${stats?.size} ${stats?.mtimeMs}`;
}
