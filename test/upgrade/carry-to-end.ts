import { randomUUID } from "node:crypto";
import {
  approveRun,
  approveTask,
  cancelRun,
  changeRun,
  Draft,
  finishLane,
  isFinished,
  laneKindSchema,
  recordCandidate,
  resumeRun,
  retryTask,
  type Rule,
} from "@laneway/domain";
import { admitNextRun, claimBestLane, Database, decide, decideOnLane, listTasks, readRun } from "@laneway/store";
import { simulatedFinish } from "../kit/simulated-results.ts";

const MOST_STEPS = 500;
const CLAIM = { pool: "default", kinds: laneKindSchema.options, capabilities: [], worker: "released", leaseMs: 60_000 };

/** The lane that the token holds, or else the best one that can start, as a released worker would claim it. */
export async function claimWith(database: Database, tokenHash: string) {
  const { answer } = await claimBestLane(database, { ...CLAIM, tokenHash });
  return answer.status === "assigned" ? answer.order : null;
}

async function workOneLane(database: Database, tokenHash: string) {
  const order = await claimWith(database, tokenHash);
  if (order === null) return false;
  const lease = { lane: order.lane, tokenHash };
  const { candidate, progress, result } = simulatedFinish(order);
  const isRecorded =
    !candidate ||
    (await decideOnLane(database, order.lane, "test", (draft) => recordCandidate(draft, lease, candidate))).answer;
  const ending = isRecorded ? result : ({ code: "lane.stopped", message: "Called off." } as const);
  await decideOnLane(database, order.lane, "test", (draft) => finishLane(draft, lease, progress, ending));
  return true;
}

/** Does what each reason's remedy says, as a person would. */
async function followRemedies(database: Database, id: string) {
  const act = (rule: (draft: Draft) => Rule) => decide(database, id, "person", rule);
  const remedy = (await readRun(database, id)).reason?.remedy;
  if (remedy?.type === "approve_run") return act((draft) => approveRun(draft, remedy.digest!));
  if (remedy?.type === "raise_limit") return act((draft) => changeRun(draft, { limits: { [remedy.limit!]: 1000 } }));
  if (remedy?.type === "amend") return act(cancelRun);
  if (remedy?.type !== "see_run") return act(resumeRun);

  const tasks = (await listTasks(database, id, { limit: 1000 })).items;
  const { task, commit } = tasks.find(({ state }) => state === "needs_human")!.reason!.remedy!;
  return act((draft) => (commit ? approveTask(draft, task!, commit) : retryTask(draft, task!, {})));
}

/** Takes the database's one run to its end, with workers that never fail. `tokens` hold lanes of it already. */
export async function carryToEnd(database: Database, id: string, tokens: string[]) {
  for (const token of tokens) await workOneLane(database, token);
  for (let step = 0; step < MOST_STEPS; step += 1) {
    if ((await admitNextRun(database, 1)) || (await workOneLane(database, randomUUID()))) continue;
    if (isFinished((await readRun(database, id)).state)) return;
    await followRemedies(database, id);
  }
  throw new Error(`Run ${id} does not end`);
}
