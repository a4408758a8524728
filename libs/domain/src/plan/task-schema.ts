import { z } from "zod";
import { checkSchema } from "./command-schemas.ts";
import { countSchema } from "./limits-schema.ts";
import { taskModeSchema } from "./mode.ts";
import { entriesSchema } from "./paths.ts";
import { taskAgentsSchema } from "./roles-schema.ts";
import { filledTextSchema, oneLine, textSchema } from "./text.ts";

export const MAX_TASKS = 20_000;

export const titleSchema = textSchema.overwrite(oneLine);
export const taskIdSchema = z
  .string()
  .regex(/^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$/, "must be a letter or digit, then up to 127 letters, digits, . _ or -");
export const scopeSchema = entriesSchema.min(1);
export const prioritySchema = z.int().min(-1000).max(1000);

/** From the lowest to the highest. */
export const RISKS = ["routine", "normal", "critical"] as const;
const riskSchema = z.enum(RISKS);

const MOST_ATTEMPTS_AT_ONCE = 8;

const taskFields = z.strictObject({
  id: taskIdSchema.describe("The task's name, unique in the plan."),
  title: titleSchema.optional().describe("One line, for reports and the commit. Default: the id."),
  prompt: textSchema.optional().describe("What the agent is asked to do. Default: the title."),
  scope: entriesSchema.default([]).describe("The paths and globs that the task may change. Default: anything."),
  depends_on: z.array(taskIdSchema).default([]).describe("Tasks that this one builds on, and lands after."),
  lands_first: z
    .boolean()
    .optional()
    .describe("true: no other task starts on this one's work before it has landed. A canary has this."),
  checks: z.array(checkSchema).default([]).describe("Commands that must pass, besides the plan's."),
  risk: riskSchema
    .default("normal")
    .describe("routine: checks only. normal: the review agent too. critical: a person also approves the commit."),
  prove: z.boolean().optional().describe("true: its tests, put on the base alone, must make the checks fail."),
  tests_first: z
    .boolean()
    .optional()
    .describe("true: one builder writes tests that fail, and then another makes them pass. They land as one commit."),
  best_of: z
    .int()
    .min(1)
    .max(MOST_ATTEMPTS_AT_ONCE)
    .optional()
    .describe("How many attempts are built at once. The checks filter them, the review agent picks, and one lands."),
  priority: prioritySchema.default(3).describe("Lower starts first."),
  mode: taskModeSchema
    .default("change")
    .describe(
      "advise: it only reads, and its answer goes to its dependents. sync: it merges base into the target. " +
        "split: its dependencies are its parts, and all of its work. triage: it only judges `suspect`.",
    ),
  issue: z.int().min(1).optional().describe("The number of the forge's issue that it resolves, and reports to."),
  suspect: filledTextSchema.optional().describe("Why it may be done on base already. An agent judges that first."),
  reverts: z
    .string()
    .regex(/^[0-9a-f]{40}$/, "must be a commit's full id")
    .optional()
    .describe("A commit of the target to undo. Git does that, and a builder is called only if it needs mending."),
  agents: taskAgentsSchema.optional().describe("Agents for this task alone."),
});

export const taskSchema = taskFields
  .refine(({ reverts, mode }) => reverts === undefined || mode === "change", {
    path: ["reverts"],
    message: "must be left out unless the task's mode is change",
  })
  .transform((task) => ({
    ...task,
    title: task.title || task.id,
    prompt: task.prompt?.trim() ? task.prompt : task.title || task.id,
    scope: task.scope.length > 0 ? [...new Set(task.scope)] : ["**"],
    depends_on: [...new Set(task.depends_on)],
  }));
export type TaskSpec = z.output<typeof taskSchema>;

export const tasksSchema = z.array(taskSchema).min(1).max(MAX_TASKS);

/** Those of a plan's `defaults` that a run keeps, for the tasks that its plan agent writes. */
export const keptDefaultsSchema = z
  .strictObject({
    scope: entriesSchema.describe("What a task may change."),
    checks: z.array(checkSchema).describe("A task's own checks, besides the plan's."),
    risk: riskSchema.describe("Who has to accept a task."),
    prove: taskFields.shape.prove,
    tests_first: taskFields.shape.tests_first,
    best_of: taskFields.shape.best_of,
    priority: prioritySchema.describe("Lower starts first."),
  })
  .partial();
export type KeptDefaults = z.output<typeof keptDefaultsSchema>;

/** An id in which `{item}` and `{name}` may stand for a part. */
const writtenIdSchema = z
  .string()
  .regex(
    /^(?![._-])(?:[A-Za-z0-9._-]|\{item\}|\{name\}){1,128}$/,
    "must be a letter or digit, then up to 127 letters, digits, . _ or -. With for_each, it also holds {item} or {name}",
  );

const itemSchema = filledTextSchema.max(1024).refine((item) => !/\p{Cc}/u.test(item), "must be one line of plain text");

export const writtenTaskSchema = taskFields.extend({
  id: writtenIdSchema.describe("The task's name, unique in the plan."),
  depends_on: z.array(writtenIdSchema).default([]).describe("Tasks that this one builds on, and lands after."),
  for_each: z
    .union([filledTextSchema, z.array(itemSchema).min(1)])
    .optional()
    .describe(
      "Makes one task for each item of a list, or for each path on base that a glob matches. Only the laneway command " +
        "expands a glob. In the task, {item} stands for the item and {name} for its last part.",
    ),
  canary: countSchema.optional().describe("With for_each: the other tasks wait until the first so many have landed."),
});
export type WrittenTask = z.input<typeof writtenTaskSchema>;

export const writtenDefaultsSchema = keptDefaultsSchema.extend({
  prompt: taskFields.shape.prompt,
  depends_on: z.array(writtenIdSchema).optional().describe("Tasks that all the others build on."),
  mode: taskModeSchema.optional().describe("What kind of work a task is."),
  suspect: taskFields.shape.suspect,
  agents: taskAgentsSchema.optional().describe("Agents for the listed tasks, role by role."),
});
export type WrittenDefaults = z.input<typeof writtenDefaultsSchema>;
