import { z } from "zod";
import { deliveryProblems } from "./delivery-problems.ts";
import { atTheirSources, expandPlan } from "./expand-plan.ts";
import { graphProblems } from "./graph-problems.ts";
import { unprovableTasks } from "./judging.ts";
import { loosen } from "./loosen.ts";
import { hasPlaceholder } from "./placeholders.ts";
import type { Problem, PlanProblems } from "./problem.ts";
import { schemaProblems, wordRule } from "./schema-problems.ts";
import { type Plan, type PlanInput, planSchema, writtenPlanSchema } from "./schema.ts";
import { MAX_TASKS, type TaskSpec, tasksSchema } from "./task-schema.ts";
import { isMapping } from "./shape.ts";
import { unpricedAgents } from "./unpriced-agents.ts";

const laterTasksSchema = z.strictObject({ tasks: tasksSchema });

function tasksIn(document: unknown): unknown[] {
  return isMapping(document) && Array.isArray(document.tasks) ? document.tasks : [];
}

/** Asked before anything else, so that an oversized plan costs no validation. */
export function tooManyTasks(raw: unknown): Problem | null {
  const { length } = tasksIn(raw);
  if (length <= MAX_TASKS) return null;
  return {
    path: ["tasks"],
    message: `there are ${length} tasks, and the most is ${MAX_TASKS}`,
    fix: "Split the work into several plans.",
  };
}

/** `written` is the form that the author may use, whose keys are suggested in place of an unknown one. */
function check<T>(
  schema: z.ZodType<T>,
  document: unknown,
  { existing = new Set(), written = schema }: { existing?: ReadonlySet<string>; written?: z.ZodType },
): { value: T } | PlanProblems {
  const result = schema.safeParse(document, { error: wordRule });
  const inGraph = graphProblems(tasksIn(document), existing);
  if (result.success && inGraph.length === 0) return { value: result.data };
  return { problems: [...schemaProblems(written, document, result.error?.issues ?? []), ...inGraph] };
}

function checkWrittenOut(document: unknown): { plan: Plan } | PlanProblems {
  const result = check(planSchema, document, { written: writtenPlanSchema });
  if (!("value" in result)) return result;
  const { tasks } = result.value;
  const problems = [
    ...unpricedAgents(result.value, tasks),
    ...unprovableTasks(result.value, tasks),
    ...deliveryProblems(result.value, tasks),
  ];
  return problems.length > 0 ? { problems } : { plan: result.value };
}

function usesShortForms(document: unknown): boolean {
  const isTemplate = (task: unknown): boolean =>
    isMapping(task) && ("for_each" in task || "canary" in task || hasPlaceholder(task.id));
  return isMapping(document) && ("defaults" in document || tasksIn(document).some(isTemplate));
}

/** The plan, with its defaults applied and its templates expanded, or else the mistakes in it. */
export function checkPlan(raw: unknown): { plan: Plan } | PlanProblems {
  const excess = tooManyTasks(raw);
  if (excess) return { problems: [excess], isTooLarge: true };
  const document = loosen(writtenPlanSchema, raw);
  if (!usesShortForms(document)) return checkWrittenOut(document);

  // Checked as it is written first, so that a mistake in a template is reported once, and not for each of its tasks.
  const { error } = writtenPlanSchema.safeParse(document, { error: wordRule });
  if (error) return { problems: schemaProblems(writtenPlanSchema, document, error.issues) };
  const expansion = expandPlan(document as PlanInput);
  if ("problems" in expansion) return expansion;
  const checked = checkWrittenOut(expansion.document);
  return "plan" in checked ? checked : { problems: atTheirSources(checked.problems, expansion.sources) };
}

/** For a list of tasks that joins a run. They may depend on `existing` ids, and may not reuse them. */
export function checkTasks(
  raw: unknown,
  existing: ReadonlySet<string> = new Set(),
): { tasks: TaskSpec[] } | PlanProblems {
  const excess = tooManyTasks({ tasks: raw });
  if (excess) return { problems: [excess], isTooLarge: true };
  const result = check(laterTasksSchema, loosen(laterTasksSchema, { tasks: raw }), { existing });
  return "value" in result ? result.value : result;
}
