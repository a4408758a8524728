import { later } from "../duration.ts";
import { agentName, type AgentSpec } from "../plan/agent-spec.ts";
import type { Draft } from "../run/draft.ts";
import type { Duty, Lane, Run, Task } from "../run/records.ts";
import type { LaneKind } from "../states.ts";
import { NO_USAGE } from "./usage.ts";

export function agentFor({ settings: { agents } }: Run, kind: LaneKind, task?: Task): AgentSpec {
  const own = task?.spec.agents;
  if (kind === "review" || kind === "final_review") return own?.review ?? agents.review ?? agents.build;
  if (kind === "plan" || kind === "curate") return agents.plan ?? agents.build;
  return own?.build ?? agents.build;
}

/** A routine task is judged by its checks alone, unless its builder says that there was nothing to do. */
export function asksReviewAgent(risk: Task["spec"]["risk"], evidence: string | null): boolean {
  return risk !== "routine" || evidence !== null;
}

function nextLaneKind({ state, spec, replanFor, triage }: Task): LaneKind {
  if (state === "reviewing") return "review";
  if (replanFor !== null) return "plan";
  if (triage === null && (spec.mode === "triage" || spec.suspect !== undefined)) return "triage";
  return spec.mode === "advise" ? "advise" : "build";
}

export function openDutyLane(draft: Draft, duty: Duty): void {
  const { round, lanesSpent } = draft.run;
  const lane = openLane(draft, duty.kind, duty.lastFailure?.until, {
    round,
    agent: agentName(agentFor(draft.run, duty.kind)),
  });
  draft.changeRun({ duty: { ...duty, lane: lane.id }, lanesSpent: lanesSpent + 1 });
}

export function openTaskLane(draft: Draft, task: Task): void {
  const kind = nextLaneKind(task);
  const runsAgent = kind !== "review" || asksReviewAgent(task.spec.risk, task.evidence);
  const lane = openLane(draft, kind, task.reason?.until, {
    task: task.id,
    round: task.round,
    priority: task.priority,
    agent: runsAgent ? agentName(agentFor(draft.run, kind, task)) : null,
  });
  draft.changeTask(task, { lane: lane.id });
  draft.changeRun({ lanesSpent: draft.run.lanesSpent + 1 });
}

export function openGateLane(draft: Draft, kind: "prepare" | "land"): void {
  draft.changeRun({ gateLane: openLane(draft, kind, draft.run.reason?.until, {}).id });
}

export function openLane(draft: Draft, kind: LaneKind, backOffUntil: string | undefined, fields: Partial<Lane>): Lane {
  const { run, now } = draft;
  const number = run.lanesOpened + 1;
  const notBefore = backOffUntil === undefined ? now : new Date(backOffUntil);
  const lane: Lane = {
    id: `${run.id}-${number}`,
    runId: run.id,
    number,
    kind,
    pool: run.pool,
    task: null,
    batch: [],
    round: 1,
    priority: 0,
    agent: null,
    state: "startable",
    worker: null,
    tokenHash: null,
    stopRequested: false,
    progressSerial: 0,
    usage: NO_USAGE,
    result: null,
    openedAt: now,
    notBefore,
    expiresAt: later(notBefore > now ? notBefore : now, run.settings.limits.wait),
    claimedAt: null,
    endedAt: null,
    ...fields,
  };
  draft.changeRun({ lanesOpened: number });
  draft.addLane(lane);
  return lane;
}
