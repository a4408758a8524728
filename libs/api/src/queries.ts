import { durationSchema, filledTextSchema, prioritySchema, runStateSchema } from "@laneway/domain";
import { z } from "zod";
import { tokenNameSchema } from "./tokens.ts";

export const MAX_PAGE = 1000;
const MAX_INTEGER = 2 ** 31 - 1;

/** Ids go into NATS subjects and SQL, so anything that could not be one is turned away first. */
export const idSchema = z.string().regex(/^[A-Za-z0-9][\w.@-]{0,127}$/, "is not an id");

/** A dot would split a subject, or make it invalid, and no run or lane has one. */
const subjectPartSchema = idSchema.regex(/^[^.]*$/, "is not an id");

export const pathParametersSchema = z
  .object({ run: subjectPartSchema.optional(), lane: subjectPartSchema.optional() })
  .catchall(idSchema);

/** A query carries text, and a typed caller gives a number. */
const numberSchema = z.coerce.number<number | string>();

export const positionSchema = numberSchema.int().min(0).max(MAX_INTEGER);

export const momentSchema = z
  .union([z.iso.datetime({ offset: true }), z.iso.date()], "must be a date or a time, such as 2030-01-31T09:00:00Z")
  .transform((text) => new Date(text));

export const pageQuerySchema = z.strictObject({
  limit: numberSchema.int().min(1).max(MAX_PAGE).default(100),
  cursor: positionSchema.optional().describe("The `next` of the page before."),
});

export const idPageQuerySchema = pageQuerySchema.extend({
  cursor: idSchema.optional().describe("The `next` of the page before."),
});

export const runsQuerySchema = idPageQuerySchema.extend({
  state: z
    .union([z.string(), z.array(z.string())])
    .transform((states) => [states].flat().flatMap((each) => each.split(",")))
    .pipe(z.array(runStateSchema))
    .optional()
    .describe(`One or more, separated by commas, of ${runStateSchema.options.join(", ")}.`),
  repo: filledTextSchema.optional().describe("A repository, in any spelling."),
  submitted_by: tokenNameSchema.optional().describe("A person's or a token's name."),
  since: momentSchema.optional().describe("Submitted at or after this date (UTC) or time."),
  ended_since: momentSchema.optional().describe("Ended at or after this date (UTC) or time."),
  before: momentSchema.optional().describe("Submitted before this date (UTC) or time."),
});
export type RunsQuery = z.output<typeof runsQuerySchema>;

export const lanesQuerySchema = pageQuerySchema.extend({ task: idSchema.optional().describe("Only this task's.") });

export const diffQuerySchema = z.strictObject({
  round: positionSchema.min(1).optional().describe("Default: the latest."),
  since_round: positionSchema.min(1).optional().describe("Only what later rounds have changed, without any merge."),
  attempt: positionSchema.min(1).optional().describe("Default: the present one."),
});
export type DiffQuery = z.output<typeof diffQuerySchema>;

export const commitsQuerySchema = pageQuerySchema.extend({ limit: numberSchema.int().min(1).max(100).default(100) });

export const previewQuerySchema = z.strictObject({
  agent_time: durationSchema.optional().describe("How long to assume that an agent takes. Default: 10m."),
  check_time: durationSchema.optional().describe("How long to assume that a run of the checks takes. Default: 2m."),
  for_submit: z
    .enum(["true", "false"])
    .optional()
    .describe("true: also refuse what a submission would be refused for."),
});

export const submitQuerySchema = z.strictObject({
  priority: numberSchema.pipe(prioritySchema).optional().describe("Lower starts first. Default: 3."),
});

export const submitHeadersSchema = z.object({
  "idempotency-key": z.string().min(1).max(255).optional().describe("Makes the request safe to repeat."),
});

export const streamHeadersSchema = z.object({
  "last-event-id": positionSchema.default(0).describe("Resumes after this id."),
});
