import { describeLane, type TaskDetail } from "@laneway/api";
import { isFailureCode, shellChecks, type Lane } from "@laneway/domain";
import { ArrayContains } from "typeorm";
import type { Database } from "../connection/database.ts";
import { laneEntity } from "../schema/entities.ts";
import { findRun } from "./read-runs.ts";
import { describeOneTask, requireTask } from "./read-tasks.ts";

const NEWEST_LANES = 200;

/** From the lanes and not the verdicts, since it also shows the failures that judged nothing, such as a crash. */
function feedbackIn(lanes: Lane[], task: string): TaskDetail["feedback"] {
  let round = 1;
  return lanes.flatMap((lane) => {
    // A landing serves several tasks, and counts to the round that each has reached.
    if (lane.task === task) round = lane.round;
    const { code, message, findings, output } = describeLane(lane, task);
    if (code === null || !isFailureCode(code) || code === "lane.stopped") return [];
    return [{ round, lane: lane.id, code, message: message ?? "", findings, output }];
  });
}

export function readTaskDetail(database: Database, runId: string, id: string): Promise<TaskDetail> {
  return database.snapshot(async (transaction) => {
    const run = await findRun(transaction.entities, runId);
    const { task, attempt } = await requireTask(transaction, runId, id);
    const lanes = await transaction.entities.find(laneEntity, {
      where: [
        { runId, task: id },
        { runId, batch: ArrayContains([id]) },
      ],
      order: { number: "DESC" },
      take: NEWEST_LANES,
    });
    const { prompt, scope, checks, risk, mode } = task.spec;
    return {
      ...(await describeOneTask(transaction, run, task)),
      prompt,
      scope,
      checks: [...shellChecks(run.settings), ...checks].map((check) => check.run),
      risk,
      mode,
      priority: task.priority,
      notes: [...task.notes],
      base: attempt?.base?.commit ?? null,
      evidence: attempt?.evidence ?? null,
      feedback: feedbackIn(lanes.toReversed(), id),
    };
  });
}
