import { SHELL_SETTINGS, type Environment } from "@laneway/runtime";
import type { Worker } from "./lane.ts";
import { sharedVariables, type WorkerSettings } from "./settings.ts";

/** A shell belongs to one stack, whose workers all have the same settings. */
const settingsByShell = new WeakMap<Environment, WorkerSettings>();

/** The worker as one run's lanes see it: on a laptop, with the environment of the shell that submitted the run. */
export async function workerForRun(worker: Worker, run: string): Promise<Worker> {
  if (worker.shells === undefined) return worker;
  const shell = await worker.shells.shellOf(run);
  if (shell === null) return { ...worker, shell: "missing" };
  const settings = settingsByShell.get(shell) ?? settingsWithShell(worker.settings, shell);
  settingsByShell.set(shell, settings);
  return { ...worker, settings, shell: "lent" };
}

function settingsWithShell(stack: WorkerSettings, shell: Environment): WorkerSettings {
  const isStackSetting = (name: string): boolean => name.startsWith("LANEWAY_") && !SHELL_SETTINGS.includes(name);
  // What the stack has been told by name to hand to lanes is there for a shell that has no value of its own.
  const handedOut = [...SHELL_SETTINGS, ...stack.agentEnv, ...(stack.secrets === "any" ? [] : stack.secrets)];
  const env = Object.fromEntries([
    ...Object.entries(stack.env).filter(([name]) => isStackSetting(name) || handedOut.includes(name)),
    ...Object.entries(shell).filter(([name]) => !isStackSetting(name)),
  ]);
  return { ...stack, env, ...sharedVariables(env, stack.local) };
}
