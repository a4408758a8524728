import { NO_USAGE } from "../lanes/usage.ts";
import { planDigest, repoIdentity } from "../plan/index.ts";
import type { Plan } from "../plan/schema.ts";
import { addTasks } from "../tasks/add-tasks.ts";
import { advance } from "./advance.ts";
import type { Draft } from "./draft.ts";
import type { Run } from "./records.ts";
import type { Rule } from "./rule.ts";
import { enqueue } from "./run-queue.ts";

export interface Submission {
  id: string;
  plan: Plan;
  /** Already normalised. */
  repo: string;
  submittedBy: string;
}

function slugOf(title: string): string {
  const plain = title.normalize("NFKD").replaceAll(/\p{M}/gu, "").toLowerCase();
  return (plain.match(/[a-z0-9]+/g) ?? []).join("-").slice(0, 60).replace(/-$/, "");
}

/** The run before `submitRun` has given it its tasks. */
export function newRun({ id, plan, repo, submittedBy }: Submission, now: Date): Run {
  const { tasks, ...settings } = plan;
  return {
    id,
    repo,
    repoIdentity: repoIdentity(repo),
    target: plan.target ?? `laneway/${slugOf(plan.title ?? "") || id}`,
    pool: plan.pool,
    submittedBy,
    settings,
    priority: 3,
    state: "proposed",
    reason: null,
    halt: null,
    planDigest: planDigest(plan),
    approvedDigest: null,
    base: plan.base ?? null,
    baseCommit: null,
    head: null,
    prepared: false,
    gateLane: null,
    gateDeferrals: 0,
    gateClosed: false,
    landingQueue: [],
    candidate: null,
    landings: 0,
    tally: { tasks: 0, ready: 0, inFlight: 0, parked: 0, done: 0, liveLanes: 0 },
    streaks: {},
    usage: NO_USAGE,
    plannedTasks: tasks.length,
    lanesSpent: 0,
    lanesOpened: 0,
    lanesRunning: 0,
    lastEvent: 0,
    createdAt: now,
    lastClaimAt: null,
    endedAt: null,
  };
}

export function* submitRun(draft: Draft, plan: Plan): Rule {
  draft.emit("run.submitted");
  yield* addTasks(draft, plan.tasks);
  enqueue(draft);
  yield* advance(draft);
}
