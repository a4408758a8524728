import { planDocument } from "@laneway/api";
import {
  askedIn,
  followUpTask,
  newRun,
  RISKS,
  settingsOnly,
  type FollowUp,
  type PullRequestBrief,
  type ResultOf,
  type Run,
} from "@laneway/domain";
import { newRunId } from "@laneway/runtime";
import { statement, type Sql, type Transaction } from "../connection/database.ts";
import type { LockedRun } from "../runs/decide.ts";
import { insertWatchWithRun, type NewWatch } from "./add-watch.ts";
import { extendOrSubmit, planOfWatch } from "./submit-for-watch.ts";
import { changeWatch, endWatch, type LockedWatch } from "./watch-rows.ts";

// A run is done long before its single pull request has been reviewed, so a watch stays with that.

/** The name of the token that is a setting. It has no row, and never ends. */
const OPERATOR = "admin";

const tokenOfRun = statement(`
  SELECT id::text FROM tokens WHERE name = $1 AND created_at <= $2 ORDER BY created_at DESC LIMIT 1`);
const risksOfRun = statement("SELECT DISTINCT spec->>'risk' AS risk FROM tasks WHERE run_id = $1");
const endedTask = statement(`
  SELECT commit, outcome, attempts.summary, attempts.evidence FROM tasks
  LEFT JOIN attempts ON (attempts.run_id, attempts.id) = (tasks.run_id, tasks.attempt)
  WHERE tasks.run_id = $1 AND tasks.id = $2 AND state IN ('done', 'cancelled')`);

/** For a run that has just opened or found this pull request. One that is watched already keeps its watch. */
export async function watchPullRequest(
  transaction: Transaction,
  { run, now }: LockedRun,
  pull: { number: number; url: string },
): Promise<void> {
  const [token] = await transaction.rows<{ id: string }>(tokenOfRun, run.submittedBy, run.createdAt);
  if (!token && run.submittedBy !== OPERATOR) return;
  const watch: NewWatch = {
    name: `pull-request-${run.id}`,
    subject: { type: "pull_request", ...pull, stamp: null, heard: [], followUps: [] },
    schedule: null,
    plan: await followUpSettings(transaction, run),
    token: token?.id ?? null,
    runs: [run.id],
  };
  const home = { id: newRunId(), plan: { ...run.settings, tasks: [] }, repo: run.repo, submittedBy: run.submittedBy };
  await insertWatchWithRun(transaction, watch, newRun(home, now));
}

/** A follow-up may touch the work of any of the run's tasks, so it is judged as strictly as the strictest of them. */
async function followUpSettings(sql: Sql, { id, settings, repo, base, target }: Run): Promise<NewWatch["plan"]> {
  const used = (await sql.rows<{ risk: string }>(risksOfRun, id)).map(({ risk }) => risk);
  const defaults = { ...settings.defaults, risk: RISKS.findLast((risk) => used.includes(risk)) };
  const { sync: _sync, skip_landed: _skipLanded, ...kept } = settings;
  return settingsOnly(planDocument({ ...kept, repo, base: base ?? undefined, target, defaults, tasks: [] }));
}

interface EndedTask {
  commit: string | null;
  outcome: string | null;
  summary: string | null;
  evidence: string | null;
}

/** What is to be replied for those of the follow-ups that have ended. */
export async function readFollowUps(sql: Sql, followUps: readonly FollowUp[]): Promise<PullRequestBrief["answers"]> {
  const answers: PullRequestBrief["answers"] = [];
  for (const { run, task, asked } of followUps) {
    const [ended] = await sql.rows<EndedTask>(endedTask, run, task);
    if (!ended) continue;
    const wasCalledOff = ended.outcome === null || ended.outcome === "skipped";
    const summary = wasCalledOff ? "The task for this was called off." : (ended.evidence ?? ended.summary);
    answers.push({ task, asked: [...asked], commit: ended.commit, summary });
  }
  return answers;
}

export async function actOnRemarks(held: LockedWatch, found: ResultOf<"found_remarks">): Promise<void> {
  const { subject } = held.watch;
  if (subject.type !== "pull_request") return;
  if (!found.isOpen) return endWatch(held, "Its pull request has been merged or closed.");

  const remarks = found.remarks.filter(({ id }) => !subject.heard.includes(id));
  const followUps = subject.followUps.filter(({ task }) => !found.answered.includes(task));
  if (remarks.length > 0) {
    const task = followUpTask(subject.number, remarks);
    const run = await extendOrSubmit(held, planOfWatch(held, { title: task.title, tasks: [task] }));
    followUps.push({ run, task: task.id, asked: askedIn(remarks) });
  }
  const heard = [...subject.heard, ...remarks.map(({ id }) => id)];
  await changeWatch(held, { subject: { ...subject, stamp: found.stamp, heard, followUps } });
}
