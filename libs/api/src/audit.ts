import { filledTextSchema } from "@laneway/domain";
import { z } from "zod";
import { idSchema, momentSchema, pageQuerySchema } from "./queries.ts";
import { page, type Route } from "./route.ts";

/** The events of a run that are somebody's decision, and not the course of its work. */
export const RUN_ACTS = [
  "run.submitted",
  "run.approved",
  "run.amended",
  "run.changed",
  "run.paused",
  "run.resumed",
  "run.syncing",
  "run.cancelling",
  "task.approved",
  "task.retried",
  "task.skipping",
  "task.taken",
  "task.told",
] as const;

/** These belong to no run. */
const GATEWAY_ACTS = [
  "token.created",
  "token.revoked",
  "budget.set",
  "budget.removed",
  "watch.added",
  "watch.removed",
  "person.signed_in",
  "person.signed_out",
] as const;
export type GatewayActType = (typeof GATEWAY_ACTS)[number];

const ACT_TYPES = [...RUN_ACTS, ...GATEWAY_ACTS];

export const actSchema = z.object({
  id: z.number(),
  at: z.iso.datetime(),
  actor: z.string().describe("A person's or a token's name, watch:NAME or scheduler."),
  type: z.string().describe("Such as run.approved. More may be added."),
  run: z.string().nullable(),
  task: z.string().nullable(),
  repo: z.string().nullable(),
  message: z.string().nullable().describe("What was approved, changed or said, up to 1,000 characters."),
});
export type Act = z.infer<typeof actSchema>;

export const auditQuerySchema = pageQuerySchema.extend({
  actor: z
    .string()
    .regex(/^[\w.@:-]{1,128}$/, "must be the name of a person or a token")
    .optional()
    .describe("Only what this person or token did."),
  type: z
    .union([z.string(), z.array(z.string())])
    .transform((types) => [types].flat().flatMap((each) => each.split(",")))
    .pipe(z.array(z.enum(ACT_TYPES)))
    .optional()
    .describe(`One or more, separated by commas, of ${ACT_TYPES.join(", ")}.`),
  run: idSchema.optional().describe("Only what was done to this run."),
  repo: filledTextSchema.optional().describe("A repository, in any spelling."),
  since: momentSchema.optional().describe("At or after this date (UTC) or time."),
  before: momentSchema.optional().describe("Before this date (UTC) or time."),
});
export type AuditQuery = z.output<typeof auditQuerySchema>;

export const AUDIT_ROUTES = {
  listActs: {
    method: "GET",
    path: "/v1/audit",
    permission: "manage_tokens",
    summary: "Who has submitted, approved, changed or cancelled what, across runs. Newest first",
    query: auditQuerySchema,
    reply: page(actSchema),
  },
} as const satisfies Record<string, Route>;
