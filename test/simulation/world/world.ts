import {
  MemoryRun,
  Refusal,
  RuleRefusal,
  type Decision,
  type Draft,
  type Rule,
  type Submission,
} from "@laneway/domain";
import { Violation, type Checker, type Observations } from "../checkers/checker.ts";
import { Agenda } from "./agenda.ts";
import { Forge } from "./forge.ts";
import { Git } from "./git.ts";
import type { Random } from "./random.ts";
import { Weather } from "./weather.ts";

export const EPOCH = new Date("2030-01-01T00:00:00Z");

/** Enough to make a decision again elsewhere, and to compare the two. */
export interface JournalEntry {
  now: Date;
  actor: string;
  rule: (draft: Draft) => Rule<unknown>;
  answer: unknown;
  decision: Decision | null;
}

/** All that exists in one simulation. The rules are the real ones, and checkers see every step. */
export class World {
  readonly agenda = new Agenda();
  readonly git = new Git();
  readonly forge: Forge;
  readonly weather: Weather;
  readonly store: MemoryRun;
  readonly journal: JournalEntry[] = [];
  readonly trace: string[] = [];
  readonly checkers: Checker[] = [];
  readonly listeners: ((decision: Decision) => void)[] = [];
  /** How far the database's clock has jumped. */
  skewMs = 0;
  /** Whether the repository remembers its check as flaky. */
  isFlakeKnown = false;

  constructor(
    readonly random: Random,
    readonly submission: Submission,
  ) {
    this.weather = new Weather(random);
    this.store = new MemoryRun(submission, EPOCH);
    this.forge = new Forge(this.git, this.run.target);
  }

  get now(): Date {
    return new Date(EPOCH.getTime() + this.agenda.elapsedMs + this.skewMs);
  }

  get run() {
    return this.store.run;
  }

  get tasks() {
    return [...this.store.tasks.values()];
  }

  get liveLanes() {
    return this.store.liveLanes;
  }

  /** A candidate has been recorded, and its push may arrive. */
  get isPastReturn() {
    return [...this.store.candidates.values()].some(({ status }) => status.state === "recorded");
  }

  note(actor: string, text: string): void {
    this.trace.push(`${(this.agenda.elapsedMs / 1000).toFixed(3).padStart(10)}s  ${actor.padEnd(10)} ${text}`);
  }

  /** A write that decides nothing, such as a heartbeat's. */
  write<T>(actor: string, rule: (draft: Draft) => Rule<T>): { answer: T; decision: Decision | null } {
    const { now } = this;
    const decided = this.store.decide(now, actor, rule);
    this.journal.push({ now, actor, rule, ...decided });
    return decided;
  }

  decide<T>(actor: string, rule: (draft: Draft) => Rule<T>): T {
    const { answer, decision } = this.write(actor, rule);
    if (decision === null) return answer;
    for (const { type, task, lane, kind, code } of decision.events) {
      this.note(actor, [type, lane, kind, task, code].filter(Boolean).join(" "));
    }
    this.observe("decided", decision);
    for (const listener of this.listeners) listener(decision);
    return answer;
  }

  /** False when the rules refuse it. */
  command(text: string, rule: (draft: Draft) => Rule<unknown>): boolean {
    this.note("person", `$ ${text}`);
    try {
      this.decide("person", rule);
      return true;
    } catch (error) {
      if (!(error instanceof Refusal || error instanceof RuleRefusal)) throw error;
      this.note("person", `refused: ${error.reason.code}`);
      return false;
    }
  }

  observe<Name extends keyof Observations>(name: Name, ...facts: Parameters<Observations[Name]>): void {
    const broken = this.checkers.flatMap((checker) => {
      try {
        (checker[name] as ((...given: unknown[]) => void) | undefined)?.(...facts);
        return [];
      } catch (error) {
        return [{ checker: checker.name, message: (error as Error).message }];
      }
    });
    if (broken.length > 0) throw new Violation(broken);
  }
}
