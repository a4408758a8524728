import type { Attempt } from "../records/attempt.ts";
import type { Candidate } from "../records/candidate.ts";
import type { Delivery } from "../records/delivery.ts";
import type { RunEvent } from "../records/event.ts";
import type { Finding } from "../records/finding.ts";
import type { AgentHold, Lane } from "../records/lane.ts";
import type { Lesson } from "../records/lesson.ts";
import type { Retries } from "../records/retries.ts";
import type { Run } from "../records/run.ts";
import { shownKindOf, type LaneKind, type StoredRunState } from "../records/states.ts";
import type { TaskPullRequest } from "../records/task-pull-request.ts";
import type { Task } from "../records/task.ts";
import type { Verdict } from "../records/verdict.ts";
import { Tracked } from "./tracked.ts";

/** What a decision adds to its repository's lessons. `seen` and `used` are ids of past findings. */
export interface Learning {
  findings: Finding[];
  seen: number[];
  used: number[];
  lessons: Lesson[];
}

/** The next state, as the records that changed, with its events. */
export interface Decision {
  run: Run;
  /** The run's state when the decision began. */
  stateBefore: StoredRunState;
  haveSettingsChanged: boolean;
  /** What it has added to the run's cost. */
  spentUsd: number;
  tasks: Task[];
  attempts: Attempt[];
  verdicts: Verdict[];
  candidates: Candidate[];
  deliveries: Delivery[];
  pullRequests: TaskPullRequest[];
  retries: Retries[];
  lanes: Lane[];
  holds: AgentHold[];
  learning: Learning;
  events: RunEvent[];
}

type EventDetails = Partial<Pick<RunEvent, "task" | "lane" | "code" | "message">> & { kind?: LaneKind };

/** One decision in the making. It tracks what the rules have changed, and knows no rule itself. */
export class Draft {
  readonly run: Run;
  readonly tasks = new Tracked<Task>(({ id }) => id);
  readonly attempts = new Tracked<Attempt>(({ id }) => id);
  readonly verdicts = new Tracked<Verdict>(({ number }) => String(number));
  readonly candidates = new Tracked<Candidate>(({ id }) => id);
  readonly deliveries = new Tracked<Delivery>(({ runId }) => runId);
  readonly pullRequests = new Tracked<TaskPullRequest>(({ task }) => task);
  readonly retries = new Tracked<Retries>(({ owner }) => owner);
  readonly lanes = new Tracked<Lane>(({ id }) => id);
  readonly holds: AgentHold[] = [];
  readonly learning: Learning = { findings: [], seen: [], used: [], lessons: [] };

  /** Tasks that rules want looked at again when the decision ends: each may need a lane, or have a skip to finish. */
  readonly toRevisit = new Set<Task>();
  /** Tasks that were added, or have started or stopped, which their forge may have to be told. */
  readonly newsworthy = new Set<Task>();

  readonly #actor: string;
  readonly #runBefore: Run;
  readonly #events: RunEvent[] = [];
  #hasRunChanged = false;

  constructor(
    run: Run,
    readonly now: Date,
    actor: string,
  ) {
    this.run = { ...run };
    this.#actor = actor;
    this.#runBefore = run;
  }

  /** What this decision has added to the run's cost so far. */
  get spentUsd(): number {
    return (this.run.usage.cost_usd ?? 0) - (this.#runBefore.usage.cost_usd ?? 0);
  }

  changeRun(patch: Partial<Run>): void {
    Object.assign(this.run, patch);
    this.#hasRunChanged = true;
  }

  emit(type: string, details: EventDetails = {}): void {
    const { task = null, lane = null, code = null, message = null } = details;
    const kind = details.kind === undefined ? null : shownKindOf(details.kind);
    this.changeRun({ lastEvent: this.run.lastEvent + 1 });
    const at = this.now.toISOString();
    this.#events.push({ id: this.run.lastEvent, at, type, actor: this.#actor, task, lane, kind, code, message });
  }

  /** Null when nothing has changed. */
  decision(): Decision | null {
    const rows = {
      tasks: this.tasks.changed,
      attempts: this.attempts.changed,
      verdicts: this.verdicts.changed,
      candidates: this.candidates.changed,
      deliveries: this.deliveries.changed,
      pullRequests: this.pullRequests.changed,
      retries: this.retries.changed,
      lanes: this.lanes.changed,
    };
    if (!this.#hasRunChanged && Object.values(rows).every(({ length }) => length === 0)) return null;
    const { run, spentUsd, holds, learning } = this;
    const stateBefore = this.#runBefore.status.state;
    const haveSettingsChanged = run.settings !== this.#runBefore.settings;
    return { run, stateBefore, haveSettingsChanged, spentUsd, ...rows, holds, learning, events: this.#events };
  }
}
