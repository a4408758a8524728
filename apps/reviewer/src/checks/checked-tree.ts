import { digestOf, hasHiddenCheck, type Check, type Flake } from "@laneway/domain";
import { announce, note, ServiceFailure, type LaneContext } from "@laneway/lane";
import { CheckBench, type Trial, type TrialOptions } from "./check-bench.ts";
import { confirmedTrial } from "./confirmed-trial.ts";
import { rememberFlakes, reportFlakes } from "./flakes.ts";
import { pathChanges } from "./habits.ts";
import { findModifiedTree } from "./modified-tree.ts";
import type { Red } from "./red.ts";
import { MOST_FACTS, TreeMemory, type Fact } from "./tree-memory.ts";

export { checkFailed, type Red } from "./red.ts";

/** On the base, a service has to last this much longer than it did with the change. */
const SERVICE_MARGIN_MS = 1000;

/** One commit at the gate, with the base that it is judged against. It is checked out only if something has to run. */
export class CheckedTree {
  /**
   * Checks that have flaked here for the first time in the repository. The change may have made them flaky, so the tree
   * does not count as green, here or in any later lane, until someone calls `dismissDoubts`.
   */
  doubts: Flake[] = [];
  #prepared: CheckBench | undefined;
  #factsInDoubt: Fact[] = [];

  constructor(
    private readonly lane: LaneContext,
    private readonly commit: string,
    private readonly base: string,
  ) {}

  /** The worktree at this commit, set up and with its services running, or why it cannot be had. */
  async open(): Promise<CheckBench | Red> {
    if (this.#prepared?.isOpen) return this.#prepared;
    return this.#blamingServices([], async () => {
      const opened = await CheckBench.open(this.lane, this.commit, this.base);
      return (await opened.prepare()) ?? opened;
    });
  }

  /**
   * Runs each command once, and stops at the first that fails. One that this tree has passed before is skipped only
   * if none has to run after it, since a later check may need what an earlier one builds.
   */
  async firstRed(checks: readonly Check[]): Promise<Red | null> {
    if (checks.length === 0) return null;
    const distinct = [...new Map(checks.map((check) => [digestOf([check.run, check.secrets]), check])).values()];
    const memory = new TreeMemory(this.lane, this.commit);
    const havePassed = await memory.recall(distinct.map((check) => memory.passOf(check)));

    const toRun = distinct.slice(0, havePassed.lastIndexOf(false) + 1);
    const red = toRun.length === 0 ? null : await this.#blamingServices(toRun, () => this.#judge(toRun, memory));
    if (red) return red;
    for (const { run } of distinct.slice(toRun.length))
      note(this.lane, `check: ${run} (has passed on this tree before)`);
    return null;
  }

  /** Whether each of the checks has passed on this tree before. It runs none. */
  async hasPassed(checks: readonly Check[]): Promise<boolean> {
    if (checks.length === 0) return true;
    const memory = new TreeMemory(this.lane, this.commit);
    const distinct = new Map(checks.map((check) => [digestOf(check), memory.passOf(check)]));
    return !(await memory.recall([...distinct.values()])).includes(false);
  }

  /** The flakes are put down to the checks, and not to the change. */
  async dismissDoubts(): Promise<void> {
    if (this.doubts.length === 0) return;
    await rememberFlakes(this.lane, this.doubts);
    await new TreeMemory(this.lane, this.commit).record(this.#factsInDoubt);
    this.doubts = [];
  }

  async #judge(checks: readonly Check[], memory: TreeMemory): Promise<Red | null> {
    const { lane, commit, base } = this;
    const { red, traces, opened } = await this.#runTrial(commit, checks);
    if (red) return red;
    const runTrial = this.#runTrial.bind(this);
    const modified = commit === base ? null : await findModifiedTree({ lane, commit, base, checks, traces, runTrial });
    if (modified) return modified;

    // The review agent has to read the files that would land, and nothing that a hidden check has left behind.
    const hasRewritten = traces.some(({ check, rewritten }) => check && rewritten.length > 0);
    if (!hasRewritten && !hasHiddenCheck(checks)) this.#prepared = opened;
    // This tree may be a later task's base, and then its checks need not run again to show what they change.
    const facts = [...checks.map((check) => memory.passOf(check)), ...pathChanges(traces).slice(0, MOST_FACTS)];
    if (this.doubts.length === 0) await memory.record(facts);
    else this.#factsInDoubt = facts;
    return null;
  }

  /** On this commit or on its base. It keeps track of the flakes that it meets. */
  async #runTrial(
    commit: string,
    checks: readonly Check[],
    undo?: TrialOptions["undo"],
  ): Promise<Trial & { opened: CheckBench }> {
    const { lane, base } = this;
    const trial = await confirmedTrial(lane, { commit, base }, checks, undo);
    const newFlakes = await reportFlakes(lane, trial.flakes);
    // The base holds no work that is being judged.
    if (commit === base) await rememberFlakes(lane, newFlakes);
    else this.doubts.push(...newFlakes.filter(({ run }) => !this.doubts.some((doubt) => doubt.run === run)));
    return trial;
  }

  /** A change is blamed for a service only if that works on the base, and fails twice with the change. */
  async #blamingServices<Result>(checks: readonly Check[], attempt: () => Promise<Result>): Promise<Result | Red> {
    const first = await this.#orServiceFailure(attempt);
    if (!(first instanceof ServiceFailure)) return first;
    await this.#requireServicesOnBase(checks, first.lastedMs);

    const second = await this.#orServiceFailure(attempt);
    if (second instanceof ServiceFailure) {
      const subject = `The service \`${second.service.run}\` works without this change, but with it, it`;
      return { cause: "service", check: null, subject, ...second.ending };
    }
    announce(this.lane, "warning", "service.failed", `A second try went well, but not the first. ${first.message}`);
    return second;
  }

  /** A service that fails on the base is thrown on, since no change is to blame for that. */
  async #orServiceFailure<Result>(attempt: () => Promise<Result>): Promise<Result | ServiceFailure> {
    try {
      return await attempt();
    } catch (error) {
      if (error instanceof ServiceFailure && error.commit !== this.base) return error;
      throw error;
    }
  }

  async #requireServicesOnBase(checks: readonly Check[], lastedMs: number): Promise<void> {
    const { lane, base } = this;
    note(lane, "checking whether the service fails on the base too");
    const onBase = await CheckBench.open(lane, base, base);
    await onBase.trial(checks, { keepGoing: true });
    // Checks can be over much sooner on the base, before a service that dies with time has done so.
    await onBase.services.outlast(lastedMs + SERVICE_MARGIN_MS);
  }
}
