import { LaneFailure, shellChecks, type Check, type TaskSpec } from "@laneway/domain";
import { headOfBase, runSetup, type FileChanges, type LoneLane, type ShellResult } from "@laneway/lane";
import { defaultBranch } from "@laneway/workspace";
import { CheckBench } from "./check-bench.ts";

/** One step of a plan, as it went on the base. `failure` says how it failed, and is null if it works. */
export type TriedStep =
  | { step: "base"; branch: string; commit: string }
  | { step: "setup"; run: string; failure: string | null; output: string; rewritten: string[] }
  | { step: "service"; run: string; failure: string | null; output: string }
  /** `task` is null for one of the plan's checks. */
  | ({ step: "check"; run: string; task: string | null } & ShellResult & FileChanges);

/** Does on the base what the gate does on a change, and goes on after a red check. It yields each step when it is over. */
export async function* tryOut(lane: LoneLane, tasks: readonly TaskSpec[]): AsyncGenerator<TriedStep> {
  const { settings } = lane.assignment;
  const branch = settings.base ?? (await defaultBranch(lane.mirror));
  if (branch === null)
    throw new LaneFailure({
      code: "base.missing",
      message: "The repository has no default branch with a commit on it.",
    });
  const commit = await headOfBase(lane.mirror, branch);
  const opened = await CheckBench.open(lane, commit, commit);
  yield { step: "base", branch, commit };

  const brokenSetup = await runSetup(opened.bench);
  const { rewritten } = await opened.traceSetup();
  if (settings.setup) {
    const output = brokenSetup?.output ?? (await outputOfSetup(lane));
    yield { step: "setup", run: settings.setup.run, failure: brokenSetup?.how ?? null, output, rewritten };
  }
  if (brokenSetup) return;

  for (const service of settings.services ?? []) {
    const { failure, output } = await opened.services.start(service);
    if (failure) {
      yield { step: "service", run: failure.service.run, failure: failure.ending.how, output: failure.ending.output };
      return;
    }
    yield { step: "service", run: service.run, failure: null, output };
  }
  // What the services write as they start is not the first check's doing.
  if (settings.services?.length) await opened.traceSetup();

  for (const { check, task } of distinctChecks(shellChecks(settings), tasks)) {
    const { result, trace } = await opened.run(check);
    yield { step: "check", run: check.run, task, ...result, rewritten: trace.rewritten, created: trace.created };
  }
  await opened.services.confirm();
}

/** So far, the log holds nothing but that and Laneway's own lines. */
async function outputOfSetup(lane: LoneLane): Promise<string> {
  const log = await lane.readLog();
  const hasRun = log.includes("[laneway] setup: ");
  return hasRun
    ? log.replaceAll(/^\[laneway\] .*\n/gm, "")
    : "(not run again: this machine has its result for these inputs)";
}

/** The plan's checks, then the tasks' own. A command that several name is run for the first of them. */
function distinctChecks(ofPlan: readonly Check[], tasks: readonly TaskSpec[]): { check: Check; task: string | null }[] {
  const byCommand = new Map<string, { check: Check; task: string | null }>();
  for (const { id, checks } of [{ id: null, checks: ofPlan }, ...tasks]) {
    for (const check of checks) if (!byCommand.has(check.run)) byCommand.set(check.run, { check, task: id });
  }
  return [...byCommand.values()];
}
