import { digestOf, type Check, type Failure } from "@laneway/domain";
import { note, runSetup, runShell, Workbench, type LaneContext, type ShellFailure } from "@laneway/lane";
import { withMachineLock } from "@laneway/process";

export interface Red extends ShellFailure {
  /** Null when `setup` has failed. */
  check: Check | null;
}

export function checkFailed({ check, how, output }: Red, where = ""): Failure {
  const what = check ? `The check \`${check.run}\`` : "The plan's setup command";
  return { code: "check.failed", message: `${what} ${how}${where}.`, output };
}

/** One commit at the gate. It is checked out and set up only if something has to run on it. */
export class CheckedTree {
  #opened: Promise<{ bench: Workbench; red: Red | null }> | undefined;

  constructor(
    private readonly lane: LaneContext,
    private readonly commit: string,
    private readonly base: string,
  ) {}

  open(): Promise<{ bench: Workbench; red: Red | null }> {
    this.#opened ??= (async () => {
      const bench = await Workbench.open(this.lane, this.commit, this.base);
      const failure = await runSetup(bench);
      return { bench, red: failure && { ...failure, check: null } };
    })();
    return this.#opened;
  }

  /**
   * Runs each command once, and stops at the first that fails. One that this tree has passed before is skipped only
   * if none has to run after it, since a later check may need what an earlier one builds.
   */
  async firstRed(checks: readonly Check[]): Promise<Red | null> {
    if (checks.length === 0) return null;
    const { mirror, lease, assignment } = this.lane;
    const { setup, env } = assignment.settings;
    const tree = await mirror.treeOf(this.commit);
    const wanted = new Map(
      checks.map((check) => [digestOf({ tree, run: check.run, secrets: check.secrets, setup, env }), check]),
    );
    const { passed } = await lease.ask("passes", { record: [], ask: [...wanted.keys()] });

    const lastToRun = [...wanted.keys()].findLastIndex((key) => !passed.includes(key));
    for (const [index, [key, check]] of [...wanted].entries()) {
      if (index > lastToRun) {
        note(this.lane, `check: ${check.run} (has passed on this tree before)`);
        continue;
      }
      const { bench, red } = await this.open();
      if (red) return red;
      const failure = await runCheck(bench, check);
      if (failure) return { ...failure, check };
      await lease.ask("passes", { record: [key], ask: [] });
    }
    return null;
  }
}

async function runCheck(bench: Workbench, check: Check): Promise<ShellFailure | null> {
  const run = (): Promise<ShellFailure | null> => runShell(bench, "check", check);
  for (let retries = check.retries; ; retries -= 1) {
    const failure = await (check.lock === undefined
      ? run()
      : withMachineLock(check.lock, bench.lane.lease.signal, run));
    if (failure === null || retries === 0) return failure;
  }
}
