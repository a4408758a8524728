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
  "task.retried": "retried",
  "task.approved": "approved",
  "task.cancelled": "cancelled",
};

/** These explain themselves, and would fill the screen. */
const ROUTINE_WAITS = new Set(["dependency.open", "parallel.full", "landing.queued", "run.waiting"]);
/** Every lane waits a moment for a worker. That is worth a line only once it has lasted. */
const PATIENCE_MS: Record<string, number> = { "worker.unavailable": 5000, "run.queued": 2000 };

/** What an event means to a person, if anything. */
export function milestoneOf({ type, task, kind, code, message }: RunEvent): Milestone | undefined {
  const cause = `${code}: ${message}`;
  switch (type) {
    case "lane.claimed": {
      const text = STEPS[kind ?? ""];
      return text ? { task, text, tone: "step" } : undefined;
    }
    case "lane.step":
      return { task, text: message ?? "", tone: "step" };
    case "lane.note":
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
