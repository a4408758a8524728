import {
  agentChoiceSchema,
  durationSchema,
  filledTextSchema,
  isFinished,
  isWorking,
  oneLine,
  parallelSchema,
  poolSchema,
  prioritySchema,
  repoSchema,
  spanSchema,
  taskIdSchema,
  textSchema,
  type PlanInput,
} from "@laneway/domain";
import { z } from "zod";
import { runReportSchema, taskReportSchema, type RunReport } from "./reports.ts";

export const MAX_QUESTIONS = 100;
/** Short enough for proxies. A longer wait is several requests. */
export const MAX_WAIT_MS = 60_000;
const TITLE_LENGTH = 72;

const questionSchema = z.union([filledTextSchema, z.strictObject({ id: taskIdSchema, prompt: filledTextSchema })]);

export const askRequestSchema = z.strictObject({
  repo: repoSchema.describe("The repository to read."),
  base: filledTextSchema.optional().describe("A branch or a full commit id. Default: the default branch."),
  questions: z.array(questionSchema).min(1).max(MAX_QUESTIONS).describe("Plain ones get the ids q1, q2 and so on."),
  agent: agentChoiceSchema.describe("Who answers, as in a plan's agents."),
  context: textSchema.optional().describe("Text that goes with every question."),
  title: textSchema.optional().describe("Default: the start of the first question."),
  pool: poolSchema.optional(),
  parallel: parallelSchema.optional().describe("Default: all at once."),
  priority: prioritySchema.optional().describe("Lower starts first. Default: 3."),
  timeout: durationSchema.optional().describe("The longest that one answer may take, such as 10m."),
  cost_usd: z.number().positive().optional().describe("The most that all the answers may cost."),
});
export type AskRequest = z.output<typeof askRequestSchema>;

function titleOf(prompt: string): string {
  const line = oneLine(prompt.slice(0, 10 * TITLE_LENGTH).toWellFormed());
  return line.length > TITLE_LENGTH ? `${line.slice(0, TITLE_LENGTH - 1).replace(/\p{Surrogate}$/u, "")}…` : line;
}

/** Asking is a run whose tasks are all advice. */
export function planOfQuestions(request: AskRequest): PlanInput {
  const { repo, base, questions, agent, context, title, pool, parallel, timeout, cost_usd } = request;
  const tasks = questions.map((question, index) => {
    const { id, prompt } = typeof question === "string" ? { id: `q${index + 1}`, prompt: question } : question;
    return { id, title: titleOf(prompt), prompt, mode: "advise" as const };
  });
  return {
    title: title ?? tasks[0]?.title,
    repo,
    base,
    context,
    pool,
    parallel: parallel ?? tasks.length,
    agents: { build: agent },
    limits: { timeout: timeout === undefined ? undefined : `${timeout}ms`, cost_usd },
    tasks,
  };
}

export const answersQuerySchema = z.strictObject({
  wait: spanSchema
    .pipe(z.number().max(MAX_WAIT_MS, "must be at most 60s; ask again to wait longer"))
    .prefault("0s")
    .describe("How long to wait for the answers that are under way, up to 60s."),
});

export const collectRequestSchema = answersQuerySchema.extend({
  cancel_rest: z.boolean().default(false).describe("After the wait, cancel whatever has not been answered."),
});

export const collectionSchema = z.object({
  run: z.string(),
  ...runReportSchema.pick({ state: true, reason: true, base_commit: true, cost_usd: true }).shape,
  settled: z.boolean().describe("No more answers will come unless a person acts."),
  answers: z.array(
    taskReportSchema.pick({ id: true, title: true, state: true, answer: true, reason: true, cost_usd: true }),
  ),
});
export type Collection = z.infer<typeof collectionSchema>;

/** `advice` is the run's tasks of that mode. */
export function collectionOf(run: RunReport, advice: Collection["answers"]): Collection {
  const { id, state, reason, base_commit, cost_usd } = run;
  const isMoving = state === "queued" || isWorking(state);
  return {
    run: id,
    state,
    reason,
    base_commit,
    cost_usd,
    settled: !isMoving || advice.every((task) => isFinished(task.state) || task.state === "needs_human"),
    answers: advice.map((task) => collectionSchema.shape.answers.element.parse(task)),
  };
}
