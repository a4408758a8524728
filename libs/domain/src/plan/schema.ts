import { z } from "zod";
import { durationSchema } from "../duration.ts";
import { agentsSchema } from "./agent-spec.ts";

export const MAX_PLAN_BYTES = 10 * 1024 * 1024;
export const MAX_TASKS = 20_000;

const countSchema = z.int().min(0).max(1_000_000);
const pathsSchema = z.array(z.string());
const secretsSchema = z.array(z.string()).default([]);

export const taskIdSchema = z.string().regex(/^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$/);
export const scopeSchema = z.array(z.string());
export const parallelSchema = z.int().min(1).max(10_000);
export const prioritySchema = z.int().min(-1000).max(1000);
export const poolSchema = z.string().regex(/^[a-z0-9][a-z0-9-]{0,62}$/);

const checkFields = z.strictObject({
  run: z.string().min(1),
  timeout: durationSchema.optional(),
  retries: z.int().min(0).max(10).default(0),
  secrets: secretsSchema,
  lock: z.string().min(1).optional(),
});
export type Check = z.output<typeof checkFields>;
export const checkSchema = z.union([
  z.string().transform((run): Check => ({ run, retries: 0, secrets: [] })),
  checkFields,
]);

const setupFields = z.strictObject({ run: z.string().min(1), inputs: pathsSchema.default([]), secrets: secretsSchema });
export type Setup = z.output<typeof setupFields>;
const setupSchema = z.union([z.string().transform((run): Setup => ({ run, inputs: [], secrets: [] })), setupFields]);

export const taskSchema = z
  .strictObject({
    id: taskIdSchema,
    title: z.string().optional(),
    prompt: z.string().optional(),
    scope: scopeSchema.default(["**"]),
    depends_on: z.array(taskIdSchema).default([]),
    checks: z.array(checkSchema).default([]),
    risk: z.enum(["routine", "normal", "critical"]).default("normal"),
    priority: prioritySchema.default(3),
  })
  .transform((task) => ({ ...task, title: task.title ?? task.id, prompt: task.prompt ?? task.title ?? task.id }));
export type TaskSpec = z.output<typeof taskSchema>;

const limitsSchema = z.strictObject({
  attempts: countSchema.min(1).default(3),
  refine_rounds: countSchema.default(3),
  conflicts: countSchema.default(3),
  deferrals: countSchema.default(5),
  timeout: durationSchema.prefault("3h"),
  idle: durationSchema.prefault("15m"),
  checkpoint: durationSchema.prefault("2m"),
  wait: durationSchema.prefault("12h"),
  cost_usd: z.number().positive().optional(),
  lanes: countSchema.min(1).optional(),
});
/** Durations are in milliseconds. */
export type Limits = z.output<typeof limitsSchema>;

export const planSchema = z.strictObject({
  version: z.literal(1).optional(),
  title: z.string().optional(),
  goal: z.string().optional(),
  context: z.string().optional(),
  repo: z.string().optional(),
  base: z.string().optional(),
  target: z.string().optional(),
  parallel: parallelSchema.default(4),
  pool: poolSchema.default("default"),
  setup: setupSchema.optional(),
  keep: pathsSchema.default([]),
  copy: pathsSchema.default([]),
  env: z.record(z.string(), z.string()).default({}),
  shared: scopeSchema.default([]),
  checks: z.array(checkSchema).default([]),
  agents: agentsSchema,
  commit: z
    .strictObject({
      subject: z.string().default("{title}"),
      author: z.string().optional(),
      signoff: z.boolean().default(false),
    })
    .prefault({}),
  approval: z.enum(["auto", "required"]).default("auto"),
  limits: limitsSchema.prefault({}),
  breaker: z.strictObject({ errors: countSchema.default(3), window: durationSchema.prefault("30m") }).prefault({}),
  tasks: z.array(taskSchema).min(1).max(MAX_TASKS),
});

/** A plan that has been validated, with every default filled in. */
export type Plan = z.output<typeof planSchema>;
/** A plan as a person writes it. */
export type PlanInput = z.input<typeof planSchema>;
/** Everything in a plan but its tasks. */
export type PlanSettings = Omit<Plan, "tasks">;
