import { NO_USAGE } from "../lanes/usage.ts";
import { changesFiles, planDigest, repoIdentity } from "../plan/index.ts";
import type { Plan } from "../plan/schema.ts";
import { addTasks } from "../tasks/add-tasks.ts";
import { advance } from "./advance.ts";
import type { Draft } from "./draft.ts";
import type { Run } from "./records.ts";
import type { Rule } from "./rule.ts";
import { enqueue } from "./run-queue.ts";
import { NOTHING_PUBLISHED } from "../publishing/state.ts";

export interface Submission {
  id: string;
  plan: Plan;
  /** Already normalised. */
  repo: string;
  submittedBy: string;
  /** In the run queue, lower goes first. */
  priority?: number | undefined;
}

function slugOf(title: string): string {
  const plain = title.normalize("NFKD").replaceAll(/\p{M}/gu, "").toLowerCase();
  return (plain.match(/[a-z0-9]+/g) ?? []).join("-").slice(0, 60).replace(/-$/, "");
}

/** The run before `submitRun` has given it its tasks. */
export function newRun({ id, plan, repo, submittedBy, priority = 3 }: Submission, now: Date): Run {
  const { tasks, ...settings } = plan;
  // Advice lands nothing, so two runs of it with one title need not wait for each other's target.
  const onlyAdvice = tasks.length > 0 && !tasks.some(changesFiles);
  const slug = onlyAdvice ? "" : slugOf(plan.title ?? "");
  return {
    id,
    repo,
    repoIdentity: repoIdentity(repo),
    target: plan.target ?? `laneway/${slug || id}`,
    pool: plan.pool,
    submittedBy,
    settings: { ...settings, final_review: plan.final_review ?? tasks.length === 0 },
    priority,
    state: "proposed",
    reason: null,
    halt: null,
    planDigest: planDigest(plan),
    approvedDigest: null,
    approvalDue: plan.approval === "required",
    makesChanges: false,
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
    duty: null,
    round: 1,
    feedback: [],
    finalRefines: 0,
    finalAccepted: false,
    curated: false,
    syncing: { behind: false, task: null },
    publishing: NOTHING_PUBLISHED,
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
