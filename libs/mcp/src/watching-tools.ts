import {
  countsInWords,
  countTasks,
  runsQuerySchema,
  statsQuerySchema,
  type RunReport,
  type TaskReport,
} from "@laneway/api";
import type { Client, RunFilter } from "@laneway/client";
import { isFinished, isWorking } from "@laneway/domain";
import { z } from "zod";
import { runField, taskField, tool, waitField } from "./tool.ts";

// Whatever is returned takes room in the agent's context.
const MAX_TASKS = 100;
const MAX_CHARACTERS = 40_000;
const DEFAULT_RUNS = 20;

const READ_RESULT = "A skipped task also counts as done, so tell the user `result`, which says how many have landed.";

function attention({ state }: TaskReport): number {
  if (state === "needs_human") return 0;
  if (isFinished(state)) return 3;
  return state === "pending" ? 2 : 1;
}

/** Read alone, `state` and `progress` would pass a skipped task off as work that was done. */
function withResult<Run extends RunReport>(run: Run): Run & { result: string | null } {
  return { result: run.counts && countsInWords(run.counts), ...run };
}

async function listRuns(client: Client, filter: RunFilter): Promise<object> {
  const page = await client.runs({ ...filter, limit: DEFAULT_RUNS });
  return { ...page, items: page.items.map(withResult) };
}

async function overview(client: Client, id: string): Promise<object> {
  const { tasks, ...run } = await client.timedReport(id);
  const shown = tasks.toSorted((a, b) => attention(a) - attention(b)).slice(0, MAX_TASKS);
  const brief = shown.map((task) => {
    const { state, outcome, round, commit, summary, reason } = task;
    return { id: task.id, state, outcome, round, commit, summary, reason };
  });
  const counts = run.counts ?? countTasks(tasks);
  return { ...withResult({ ...run, counts }), tasks: brief, tasks_left_out: tasks.length - shown.length };
}

function needsNobody({ state, digest }: RunReport): boolean {
  return state === "queued" || isWorking(state) || (state === "proposed" && digest === null);
}

async function waitForRest(client: Client, id: string, signal: AbortSignal): Promise<void> {
  const run = await client.run(id);
  if (!needsNobody(run)) return;
  for await (const { type, kind } of client.events(id, run.last_event, { signal })) {
    // A proposed run gets its digest from the lane that prepares it, with no change of state.
    const mayRest = type.startsWith("run.") || kind === "prepare";
    if (mayRest && !needsNobody(await client.run(id))) return;
  }
}

function cut(text: string, keep: "start" | "end"): string {
  if (text.length <= MAX_CHARACTERS) return text;
  const mark = `[${text.length - MAX_CHARACTERS} characters left out]`;
  const kept =
    keep === "start" ? `${text.slice(0, MAX_CHARACTERS)}\n${mark}` : `${mark}\n${text.slice(-MAX_CHARACTERS)}`;
  return kept.toWellFormed();
}

export const WATCHING_TOOLS = {
  list_runs: tool({
    description: `Lists runs, newest first, with their progress and cost. ${READ_RESULT}`,
    effect: "reads",
    input: runsQuerySchema.omit({ limit: true }),
    perform: (filter, context) => context.withClient((client) => listRuns(client, filter)),
  }),
  get_run: tool({
    description: `A run's report, with where its time went, and the tasks that need a person first. ${READ_RESULT}`,
    effect: "reads",
    input: z.strictObject({ run: runField }),
    perform: ({ run }, context) => context.withClient((client) => overview(client, run)),
  }),
  wait_for_run: tool({
    description:
      "Waits until a run ends or needs a person, then reports as get_run does. If it is still active, call again.",
    effect: "reads",
    input: z.strictObject({ run: runField, wait: waitField.optional().describe("At most, and by default, 50s.") }),
    perform: ({ run, wait = "50s" }, context) =>
      context.withClient(async (client) => {
        const limit = new AbortController();
        const timer = setTimeout(() => limit.abort(), waitField.parse(wait));
        await waitForRest(client, run, AbortSignal.any([context.signal, limit.signal])).finally(() =>
          clearTimeout(timer),
        );
        return overview(client, run);
      }),
  }),
  get_stats: tool({
    description:
      "By agent, model and repository: tasks landed, first-round acceptance and cost. Also the flaky checks.",
    effect: "reads",
    input: statsQuerySchema,
    perform: (filter, context) => context.withClient((client) => client.stats(filter)),
  }),
  get_task: tool({
    description: "One task's prompt, scope, checks and notes, with the findings and check output of each round.",
    effect: "reads",
    input: z.strictObject({ run: runField, task: taskField }),
    perform: ({ run, task }, context) => context.withClient((client) => client.task(run, task)),
  }),
  get_diff: tool({
    description: "A task's change as a patch or, with no task, all that the run has landed.",
    effect: "reads",
    input: z.strictObject({
      run: runField,
      task: taskField.optional(),
      round: z.int().min(1).optional(),
      since_round: z.int().min(1).optional().describe("Only what later rounds have changed."),
    }),
    perform: ({ run, task, ...rounds }, context) =>
      context.withClient(async (client) => {
        const patch = task === undefined ? await client.runDiff(run) : await client.diff(run, task, rounds);
        return cut(patch, "start");
      }),
  }),
  get_log: tool({
    description: "The end of what a lane printed: the one that is named, or else the newest of the task or the run.",
    effect: "reads",
    input: z.strictObject({ run: runField, task: taskField.optional(), lane: z.string().optional() }),
    perform: ({ run, task, lane }, context) =>
      context.withClient(async (client) => {
        const id = lane ?? (await client.lanes(run, task)).findLast(({ claimed_at }) => claimed_at !== null)?.id;
        return id === undefined ? "No lane has started yet." : cut(await client.log(run, id), "end");
      }),
  }),
};
