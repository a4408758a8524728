import { filledTextSchema, heldIssueSchema, spanSchema, type Lane, type Retries, type Watch } from "@laneway/domain";
import { z } from "zod";
import { exactDuration } from "./plan-document.ts";
import { idPageQuerySchema } from "./queries.ts";
import { reasonReportSchema, type ReasonReport } from "./reports.ts";
import { page, type Route } from "./route.ts";
import { tokenNameSchema } from "./tokens.ts";

const YEAR_MS = 366 * 86_400_000;
/** Longer than a sweep takes to bring a free reviewer to a lane. */
const OVERDUE_MS = 10_000;

const nameOnForge = filledTextSchema.pipe(z.string().trim().max(255));

function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat("en", { timeZone }));
  } catch {
    return false;
  }
}

export const watchFields = {
  name: tokenNameSchema.describe("Unique among the watches that have not ended."),
  every: spanSchema
    .pipe(z.number().min(1000, "must be at least 1s").max(YEAR_MS, "must be at most 366d"))
    .optional()
    .describe("The time between two ticks, such as 5m. The first is at once."),
  cron: z
    .string()
    .trim()
    .regex(/^[\w*,/#@?+ -]{1,200}$/, "must be a cron expression, such as 0 3 * * *")
    .optional()
    .describe("When it ticks, such as 0 3 * * *."),
  timezone: z
    .string()
    .refine(isTimeZone, "must be a time zone, such as Europe/Berlin")
    .optional()
    .describe("For `cron`. Default: UTC."),
  issues: z
    .strictObject({ labels: z.array(nameOnForge).max(20).optional(), milestone: nameOnForge.optional() })
    .refine(({ labels = [], milestone }) => labels.length > 0 || milestone, "must name a label or a milestone")
    .optional()
    .describe(
      "Builds each open issue that has all these labels, and this milestone. Without it, each tick submits the plan.",
    ),
  plan: z
    .union([z.string(), z.record(z.string(), z.unknown())], "must be a plan, as an object or as YAML text")
    .describe("For issues, only its settings count, and its `target` serves those that have no milestone."),
};

export const watchRequestSchema = z
  .strictObject(watchFields)
  .refine(({ every, cron }) => (every === undefined) !== (cron === undefined), "must have either `every` or `cron`")
  .refine(
    ({ cron, timezone }) => cron !== undefined || timezone === undefined,
    "must have `cron` to have a `timezone`",
  );
export type WatchRequest = z.output<typeof watchRequestSchema>;

const time = z.iso.datetime();

export const watchReportSchema = z.object({
  name: z.string(),
  repo: z.string(),
  pool: z.string(),
  every: z.string().nullable(),
  cron: z.string().nullable(),
  timezone: z.string().nullable(),
  issues: z.object({ labels: z.array(z.string()), milestone: z.string().nullable() }).nullable(),
  pull_request: z.string().nullable().describe("For the watch that a run has left on its pull request."),
  created_by: z.string(),
  created_at: time,
  last_tick_at: time.nullable(),
  next_tick_at: time.nullable(),
  ended_at: time.nullable(),
  runs: z.array(z.string()).describe("The last that it has submitted, newest first."),
  held: z.array(heldIssueSchema).describe("Selected issues that cannot be built yet."),
  reason: reasonReportSchema.nullable().describe("Why it has ended, or what keeps it from its work."),
});
export type WatchReport = z.infer<typeof watchReportSchema>;

export const WATCH_ROUTES = {
  addWatch: {
    method: "POST",
    path: "/v1/watches",
    permission: "submit",
    summary: "Build the selected issues, or submit a plan, on a schedule. It ends with the caller's token",
    body: watchRequestSchema,
    status: 201,
    reply: watchReportSchema,
  },
  listWatches: {
    method: "GET",
    path: "/v1/watches",
    permission: "read",
    summary: "List the watches, by name",
    query: idPageQuerySchema.extend({
      ended: z.enum(["true", "false"]).optional().describe("true: also those that have ended in the last 30 days."),
    }),
    reply: page(watchReportSchema),
  },
  removeWatch: {
    method: "DELETE",
    path: "/v1/watches/{watch}",
    permission: "steer",
    summary: "End a watch, by its name. The runs that it has submitted go on",
    reply: watchReportSchema,
  },
} as const satisfies Record<string, Route>;

/** A watch, with what other rows say of it. */
export interface WatchFacts extends Watch {
  repo: string;
  pool: string;
  createdBy: string;
  createdAt: Date;
  /** One of its runs that has not ended. */
  openRun: string | null;
  lane: Lane | undefined;
  retries: Retries | undefined;
}

export function describeWatch(watch: WatchFacts, now: Date): WatchReport {
  const { subject, schedule, endedAt } = watch;
  const cron = schedule && "cron" in schedule ? schedule : null;
  return {
    name: watch.name,
    repo: watch.repo,
    pool: watch.pool,
    every: schedule && "everyMs" in schedule ? exactDuration(schedule.everyMs) : null,
    cron: cron?.cron ?? null,
    timezone: cron?.timezone ?? null,
    issues: subject.type === "issues" ? { labels: [...subject.labels], milestone: subject.milestone } : null,
    pull_request: subject.type === "pull_request" ? subject.url : null,
    created_by: watch.createdBy,
    created_at: watch.createdAt.toISOString(),
    last_tick_at: watch.lastTickAt?.toISOString() ?? null,
    next_tick_at: endedAt ? null : watch.dueAt.toISOString(),
    ended_at: endedAt?.toISOString() ?? null,
    runs: watch.runs.toReversed(),
    held: subject.type === "issues" ? [...subject.held] : [],
    reason: explainWatch(watch, now),
  };
}

function explainWatch(watch: WatchFacts, now: Date): ReasonReport | null {
  const { endedBecause, retries, lane, subject, openRun } = watch;
  const isOverdue = (since: Date): boolean => now.getTime() - since.getTime() > OVERDUE_MS;
  if (endedBecause !== null)
    return { code: "watch.ended", message: endedBecause, action: "Add it again if it is wanted." };
  if (retries?.lastFailure) {
    const { code, message } = retries.lastFailure;
    return { code, message, action: "Mend that where the reviewers run, or on the forge. It tries again by itself." };
  }
  if (lane?.state === "startable" && isOverdue(lane.notBefore)) {
    const message = `Waiting for a reviewer with a free slot in pool ${watch.pool}, of a version that knows watches.`;
    return { code: "worker.unavailable", message, action: "Start one with: laneway serve reviewer" };
  }
  if (subject.type === "plan" && openRun !== null && watch.dueAt <= now) {
    const message = `Its tick waits for run ${openRun} to end.`;
    return { code: "watch.run_open", message, action: `See that run with: laneway status ${openRun}` };
  }
  if (!isOverdue(watch.dueAt)) return null;
  const action = "Start a scheduler. On a laptop, watches tick only while `laneway up` hosts the stack.";
  return { code: "watch.overdue", message: "No scheduler has made its tick.", action };
}
