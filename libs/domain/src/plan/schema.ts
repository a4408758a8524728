import { z } from "zod";
import { durationSchema } from "../duration.ts";
import { branchSchema } from "./branch.ts";
import {
  checkSchema,
  fixSchema,
  forgeCheckSchema,
  generatorSchema,
  serviceSchema,
  setupSchema,
  variableSchema,
} from "./command-schemas.ts";
import { commitFormSchema } from "./commit.ts";
import { confineSchema } from "./confine.ts";
import { breakerSchema, limitsSchema } from "./limits-schema.ts";
import { entriesSchema, uncommittedPathsSchema } from "./paths.ts";
import { repoSchema } from "./repo.ts";
import { textSchema } from "./text.ts";
import { agentsSchema } from "./roles-schema.ts";
import { isMapping } from "./shape.ts";
import {
  keptDefaultsSchema,
  MAX_TASKS,
  taskSchema,
  titleSchema,
  writtenDefaultsSchema,
  writtenTaskSchema,
} from "./task-schema.ts";

// A rule's message starts with "must", so that it reads on from the name of whatever broke it.

export const MAX_PLAN_BYTES = 10 * 1024 * 1024;
/** Fifty for each task of the largest plan. Small values cost much more memory than their bytes suggest. */
export const MAX_PLAN_VALUES = 1_000_000;
export const MAX_PARALLEL = 10_000;

export const parallelSchema = z.int().min(1).max(MAX_PARALLEL);
export const poolSchema = z
  .string()
  .regex(/^[a-z0-9][a-z0-9-]{0,62}$/, "must be up to 63 lower-case letters, digits or dashes, with no dash first");

const gateSchema = z.strictObject({
  parallel: z
    .int()
    .min(1)
    .max(64)
    .optional()
    .describe("How many landings are checked at once, each on top of the one before. 1 is a serial gate. Default: 4."),
  review: z
    .enum(["after_checks", "beside_checks"])
    .optional()
    .describe(
      "When the review agent starts. Default: beside the checks, once the run has shown that they mostly pass.",
    ),
});

const planFields = z.strictObject({
  version: z.literal(1).optional().describe("The version of the plan format."),
  title: titleSchema
    .transform((title) => title || undefined)
    .optional()
    .describe("The run's name."),
  goal: textSchema.optional().describe("What the whole change is for. With no tasks, the plan agent writes them."),
  context: textSchema.optional().describe("Text that every agent is given."),
  repo: repoSchema.optional().describe("A URL, or a path relative to this file. Default: the repository it is in."),
  base: branchSchema
    .optional()
    .describe("The branch or commit to start from. Default: the repository's default branch."),
  target: branchSchema.optional().describe("The branch on which tasks land. Default: laneway/ and the title."),
  parallel: parallelSchema.default(4).describe("How many tasks may be in flight at once."),
  pool: poolSchema.default("default").describe("Which workers do the work."),
  setup: setupSchema.optional().describe("Prepares a worktree before agents and checks."),
  services: z
    .array(serviceSchema)
    .optional()
    .describe("Servers for agents and checks. Each lane starts its own after setup, in order, and ends them."),
  fix: z
    .array(fixSchema)
    .optional()
    .describe("Commands that tidy a change after its builder. What they change outside the scope is dropped."),
  keep: uncommittedPathsSchema.default([]).describe("Paths that survive between lanes. They are never committed."),
  copy: uncommittedPathsSchema.default([]).describe("Ignored files to copy from a local repo into each worktree."),
  env: z.record(variableSchema, textSchema).default({}).describe("Variables for setup, checks and agents."),
  confine: confineSchema
    .optional()
    .describe("Gives each lane a network of its own, and hides the home folder from it. It needs the sandbox."),
  shared: entriesSchema.default([]).describe("A scope entry that these cover takes no lock. They widen no scope."),
  generated: z
    .array(generatorSchema)
    .optional()
    .describe("Files that any task may change, with no lock. They are made anew when two changes to them meet."),
  checks: z
    .array(z.union([...checkSchema.options, forgeCheckSchema]))
    .default([])
    .describe("Commands that every change must pass, and the forge's CI."),
  tests: entriesSchema
    .optional()
    .describe("The paths of the tests, which a builder cannot weaken unseen. Default: the usual names of tests."),
  protect: entriesSchema.optional().describe("A change to these paths makes its task critical."),
  gate: gateSchema.optional().describe("How much checking and reviewing goes on at once."),
  agents: agentsSchema.describe("Which program does each role's work."),
  commit: commitFormSchema.prefault({}).describe("The form of each task's commit."),
  sync: z
    .union([z.enum(["never", "end"], "must be never, end, or a duration such as 30m"), durationSchema])
    .optional()
    .describe("When to merge base into the target: never (the default), at the end, or also this often."),
  pull_request: z
    .union([z.boolean(), z.enum(["draft", "per_task"], "must be true, false, draft or per_task")])
    .optional()
    .describe(
      "Keeps one pull request from the target to base up to date. draft: it is never marked ready. " +
        "per_task: each task gets its own, into the target, and is done once that is merged.",
    ),
  merge: z
    .enum(["manual", "auto"])
    .optional()
    .describe("Who merges a task's pull request: a person (the default), or Laneway once the forge's rules allow it."),
  approval: z
    .enum(["auto", "required", "plan"])
    .default("auto")
    .describe(
      "required: a person approves the run, and each change to its plan. plan: only the tasks written for a goal.",
    ),
  final_review: z
    .boolean()
    .optional()
    .describe("Judges the whole change against the goal. Default: true when there are no tasks."),
  skip_landed: z
    .boolean()
    .optional()
    .describe("true: a task whose id has landed on the target ends as unchanged, with no agent."),
  growth: z.boolean().default(true).describe("false: no agent may add tasks, dependencies or scope."),
  lessons: z
    .boolean()
    .default(false)
    .describe("Turns recurring findings into directives for later prompts. It costs agent time."),
  limits: limitsSchema.prefault({}).describe("Bounds on retries, time and cost."),
  breaker: breakerSchema.prefault({}).describe("Parks the run when different tasks keep failing in the same way."),
  defaults: keptDefaultsSchema.optional(),
  tasks: z.array(taskSchema).max(MAX_TASKS).default([]),
});

/** A plan whose tasks are all written out. `writtenPlanSchema` also takes the short forms that lead to one. */
export const planSchema = planFields.refine(
  ({ tasks, goal }) => !Array.isArray(tasks) || tasks.length > 0 || String(goal ?? "").trim() !== "",
  {
    path: ["tasks"],
    message: "must list at least one task, unless there is a goal to plan them from",
    when: ({ value }) => isMapping(value),
  },
);

export const writtenPlanSchema = planFields.extend({
  defaults: writtenDefaultsSchema.optional().describe("Task keys for every task that does not say otherwise."),
  tasks: z.array(writtenTaskSchema).max(MAX_TASKS).default([]).describe("The work. Each task lands as one commit."),
});

/** A plan as a person writes it. */
export type PlanInput = z.input<typeof writtenPlanSchema>;
/** A plan that has been validated, with every default filled in. */
export type Plan = z.output<typeof planSchema>;
/** Everything in a plan but its tasks. */
export type PlanSettings = Omit<Plan, "tasks">;
