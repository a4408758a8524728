import { Draft } from "../draft/draft.ts";
import type { Rule } from "../draft/rule.ts";
import { changesFiles, planDigest, repoIdentity } from "../plan/index.ts";
import type { Plan } from "../plan/schema.ts";
import type { Run, Tally } from "../records/run.ts";
import { NO_USAGE } from "../records/usage.ts";
import { enqueue } from "../rules/run/renew-run.ts";
import { addTasks } from "../rules/tasks/add-tasks.ts";
import { advance } from "./advance.ts";

export interface Submission {
  id: string;
  plan: Plan;
  /** Already normalised. */
  repo: string;
  submittedBy: string;
  /** In the run queue, lower goes first. */
  priority?: number | undefined;
}

const NOTHING_COUNTED: Tally = {
  tasks: 0,
  plannedTasks: 0,
  ready: 0,
  inFlight: 0,
  landing: 0,
  parked: 0,
  done: 0,
  landings: 0,
  candidates: 0,
  culprits: 0,
  greenReviews: 0,
  redReviews: 0,
  verdicts: 0,
  doubts: 0,
  lanesOpened: 0,
  liveLanes: 0,
  runningLanes: 0,
  lanesSpent: 0,
  lanesGranted: 0,
};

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
    budgets: [],
    createdAt: now,
    settings: { ...settings, final_review: plan.final_review ?? tasks.length === 0 },
    priority,
    status: { state: "proposed" },
    halt: null,
    planDigest: planDigest(plan),
    approvedDigest: null,
    approvalDue: plan.approval === "required",
    makesChanges: false,
    hasTaskCheckPaths: false,
    needs: [],
    speculates: false,
    base: plan.base ?? null,
    baseCommit: null,
    head: null,
    landedFrom: null,
    prepared: false,
    isHeadStale: false,
    syncing: { behind: false, task: null },
    duty: null,
    dutiesDone: [],
    tally: { ...NOTHING_COUNTED, plannedTasks: tasks.length },
    streaks: {},
    lockedOut: {},
    usage: NO_USAGE,
    lastEvent: 0,
    lastClaimAt: null,
  };
}

export function* submitRun(draft: Draft, plan: Plan): Rule {
  draft.emit("run.submitted");
  yield* addTasks(draft, plan.tasks);
  enqueue(draft);
  yield* advance(draft);
}
