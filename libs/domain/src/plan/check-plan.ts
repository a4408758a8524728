import { z } from "zod";
import { graphProblems } from "./graph-problems.ts";
import { loosen } from "./loosen.ts";
import type { Problem } from "./problem.ts";
import { schemaProblems, wordRule } from "./schema-problems.ts";
import { MAX_TASKS, type Plan, planSchema, type TaskSpec, tasksSchema } from "./schema.ts";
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

function check<T>(
  schema: z.ZodType<T>,
  raw: unknown,
  existing: ReadonlySet<string>,
): { value: T } | { problems: Problem[] } {
  const excess = tooManyTasks(raw);
  if (excess) return { problems: [excess] };
  const document = loosen(schema, raw);
  const result = schema.safeParse(document, { error: wordRule });
  const inGraph = graphProblems(tasksIn(document), existing);
  if (result.success && inGraph.length === 0) return { value: result.data };
  return { problems: [...schemaProblems(schema, document, result.error?.issues ?? []), ...inGraph] };
}

/** The plan, or every mistake in it. */
export function checkPlan(raw: unknown): { plan: Plan } | { problems: Problem[] } {
  const result = check(planSchema, raw, new Set());
  if (!("value" in result)) return result;
  const problems = unpricedAgents(result.value, result.value.tasks);
  return problems.length > 0 ? { problems } : { plan: result.value };
}

/** The same for a list of tasks that joins a run. They may depend on `existing` ids, and may not reuse them. */
export function checkTasks(
  raw: unknown,
  existing: ReadonlySet<string> = new Set(),
): { tasks: TaskSpec[] } | { problems: Problem[] } {
  const result = check(laterTasksSchema, { tasks: raw }, existing);
  return "value" in result ? result.value : result;
}
