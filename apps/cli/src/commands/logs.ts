import { setTimeout as sleep } from "node:timers/promises";
import type { LaneReport, TaskReport } from "@laneway/api";
import type { Client } from "@laneway/client";
import { isFinished, Refusal } from "@laneway/domain";
import { EXIT, type ExitStatus } from "../exit-status.ts";
import { usageError } from "../failure.ts";
import { withSession, type Session } from "../session.ts";
import { isUnderWay } from "../stack/activity.ts";
import { note, printJson, printPart, type OutputOptions } from "../terminal/output.ts";
import { plainText } from "../terminal/plain-text.ts";
import { laneEnding, laneHeading } from "../views/lane.ts";

const POLL_MS = 1000;

interface LogsOptions extends OutputOptions {
  round?: number;
  follow?: boolean;
}

interface Selection {
  run: string;
  task: string | undefined;
  round: number | undefined;
}

export default function logs(run: string, task: string | undefined, options: LogsOptions): Promise<ExitStatus> {
  const { json, follow, round } = options;
  if (follow && json) throw usageError("--json prints one value, so it cannot follow.", "Drop one of the two.");
  if (follow && !task) {
    throw usageError("--follow follows one task.", `Name it, or follow the run with: laneway status ${run} --follow`);
  }
  const selection = { run, task, round };
  return withSession(async (session) => {
    const { client } = session;
    if (task) await findTask(client, run, task);
    if (follow && task) await followTask(session, { ...selection, task });
    else if (json) printJson(await withLogs(client, selection));
    else await printLogs(client, selection);
    return EXIT.done;
  });
}

async function findTask(client: Client, run: string, task: string): Promise<TaskReport> {
  const found = (await client.tasks(run)).find(({ id }) => id === task);
  if (found) return found;
  const action = `See its tasks with: laneway status ${run}`;
  throw new Refusal("not_found", { code: "task.not_found", message: `Run ${run} has no task ${task}.`, action });
}

async function startedLanes(client: Client, { run, task, round }: Selection): Promise<LaneReport[]> {
  const lanes = await client.lanes(run, task);
  return lanes.filter((lane) => lane.claimed_at !== null && (round === undefined || lane.round === round));
}

async function withLogs(client: Client, selection: Selection): Promise<(LaneReport & { log: string })[]> {
  const lanes = [];
  for (const lane of await startedLanes(client, selection)) {
    lanes.push({ ...lane, log: await client.log(selection.run, lane.id) });
  }
  return lanes;
}

async function printLogs(client: Client, selection: Selection): Promise<void> {
  const lanes = await startedLanes(client, selection);
  if (lanes.length === 0) note("No such lane has started.");
  for (const lane of lanes) {
    await printLane(lane, [await client.log(selection.run, lane.id)]);
    await printPart(laneEnding(lane));
  }
}

async function followTask({ client, lost }: Session, selection: Selection & { task: string }): Promise<void> {
  const { run, task } = selection;
  const printed = new Set<string>();
  for (let isLive = true; isLive;) {
    // Asked before the lanes are listed, so the last pass misses none.
    const { state } = await findTask(client, run, task);
    isLive = !isFinished(state) && state !== "needs_human" && isUnderWay(await client.run(run));
    const fresh = (await startedLanes(client, selection)).filter(({ id }) => !printed.has(id));
    for (const lane of fresh) {
      printed.add(lane.id);
      await printLane(lane, client.followLog(run, lane, { signal: lost }));
      await printPart(laneEnding((await client.lanes(run, task)).find(({ id }) => id === lane.id) ?? lane));
    }
    if (isLive && fresh.length === 0) await sleep(POLL_MS);
  }
}

async function printLane(lane: LaneReport, chunks: AsyncIterable<string> | string[]): Promise<void> {
  let last = laneHeading(lane);
  await printPart(last);
  for await (const chunk of chunks) {
    const text = plainText(chunk);
    await printPart(text);
    last = text || last;
  }
  if (!last.endsWith("\n")) await printPart("\n");
}
