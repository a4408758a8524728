import type { ReasonReport, Report } from "@laneway/api";
import type { RunEvent } from "@laneway/domain";

export interface Milestone {
  /** A task's id, or null for the run. */
  task: string | null;
  text: string;
  /** A `step` is routine. A terminal shows it on the board, and keeps only the others. */
  tone: "step" | "wait" | "good" | "bad";
}

const STEPS: Record<string, string> = { build: "building", review: "checking and reviewing", triage: "triaging" };
const ACTS: Record<string, string> = {
  "run.resumed": "resumed",
  "run.approved": "approved",
  "run.cancelling": "cancelling",
  "task.told": "given a note",
  "task.restarted": "started afresh",
  "task.taken": "taken over by a person",
  "task.retried": "retried",
  "task.approved": "approved",
  "task.cancelled": "cancelled",
};

/** These explain themselves, and would fill the screen. */
const ROUTINE_WAITS = new Set(["dependency.open", "parallel.full", "landing.queued", "run.waiting"]);
/** Every lane waits a moment for a worker. That is worth a line only once it has lasted. */
const PATIENCE_MS: Record<string, number> = { "worker.unavailable": 5000, "run.queued": 2000 };

/** The states in which a task goes on after a landing has refused it. */
const SENT_BACK = new Set(["task.building", "task.pending", "task.needs_human"]);

/** Turns a run's events into milestones. It remembers what it has said, so that it says nothing twice. */
export class Milestones {
  readonly #warnings = new Set<string>();
  readonly #lastStepOfLane = new Map<string | null, string>();
  readonly #tasksLanding = new Set<string | null>();

  /** What the event means to a person. Most mean nothing. */
  of(event: RunEvent): Milestone[] {
    const milestone = milestoneOf(event);
    const news = milestone && !this.#isRepeat(event, milestone) ? [milestone] : [];
    if (event.type === "lane.ended") this.#lastStepOfLane.delete(event.lane);
    return [...this.#refusalByLanding(event), ...news];
  }

  /** Every lane of a run may give the same warning, and a lane may return to the step that it was in. */
  #isRepeat({ type, lane }: RunEvent, { text, tone }: Milestone): boolean {
    if (type === "lane.warning") {
      const isKnown = this.#warnings.has(text);
      this.#warnings.add(text);
      return isKnown;
    }
    if (tone !== "step" || lane === null) return false;
    const isSame = this.#lastStepOfLane.get(lane) === text;
    this.#lastStepOfLane.set(lane, text);
    return isSame;
  }

  /** A landing's own lane ends well even when it sends a task back. The reason is on the task's next event. */
  #refusalByLanding({ type, task, code, message }: RunEvent): Milestone[] {
    if (type === "task.landing") this.#tasksLanding.add(task);
    if (type === "task.done") this.#tasksLanding.delete(task);
    if (!SENT_BACK.has(type) || !this.#tasksLanding.delete(task) || code === null) return [];
    return [{ task, text: `${code}: ${message}`, tone: "bad" }];
  }
}

function milestoneOf({ type, task, kind, code, message }: RunEvent): Milestone | undefined {
  const cause = `${code}: ${message}`;
  switch (type) {
    case "lane.claimed": {
      const text = STEPS[kind ?? ""];
      return text ? { task, text, tone: "step" } : undefined;
    }
    case "lane.step":
      return { task, text: message ?? "", tone: "step" };
    case "lane.note":
    case "task.picked":
    case "task.tests_written":
      return { task, text: message ?? "", tone: "good" };
    case "lane.warning":
      return { task, text: cause, tone: "wait" };
    // The codes of failures have a dot, and those of successes have none.
    case "lane.ended":
      return code?.includes(".") && code !== "lane.stopped" ? { task, text: cause, tone: "bad" } : undefined;
    case "task.landing":
      return { task, text: "landing", tone: "step" };
    case "task.done":
      return { task, text: code ?? "done", tone: "good" };
    case "task.needs_human":
      return { task, text: `needs a person (${code})`, tone: "bad" };
    case "task.pushed_to":
      return { task, text: `a person has pushed ${message} to its pull request`, tone: "step" };
    case "task.pull_request":
    case "run.pull_request":
      return { task, text: `pull request ${message}`, tone: "good" };
    case "run.halting":
      return { task, text: cause, tone: "bad" };
    default: {
      const text = ACTS[type];
      return text ? { task, text, tone: "wait" } : undefined;
    }
  }
}

/** Picks out of successive reports the waits that are news. */
export class Waits {
  #current = new Map<string | null, { code: string; since: number; told: boolean }>();

  newIn(report: Report, now: number): Milestone[] {
    const waiting: [string | null, ReasonReport | null][] = report.tasks
      .filter(({ state }) => state !== "needs_human")
      .map(({ id, reason }) => [id, reason]);
    const earlier = this.#current;
    const news: Milestone[] = [];
    this.#current = new Map();
    for (const [task, reason] of [[null, report.reason] as const, ...waiting]) {
      if (!reason || ROUTINE_WAITS.has(reason.code)) continue;
      const same = earlier.get(task);
      const wait = same?.code === reason.code ? same : { code: reason.code, since: now, told: false };
      this.#current.set(task, wait);
      if (wait.told || now - wait.since < (PATIENCE_MS[reason.code] ?? 0)) continue;
      wait.told = true;
      news.push({ task, text: `waits (${reason.code}): ${reason.message}`, tone: "wait" });
    }
    return news;
  }
}
