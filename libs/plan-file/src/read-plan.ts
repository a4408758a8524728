import { checkPlan, loosen, MAX_PLAN_BYTES, type Plan, planSchema, tooManyTasks } from "@laneway/domain";
import { decodeText, NotText } from "./decode-text.ts";
import { FILE_START, InvalidPlan, MAX_PROBLEMS, type PlacedProblem, tooLarge } from "./invalid-plan.ts";
import { readPlainJson } from "./plain-json.ts";
import { YamlTree } from "./yaml-tree.ts";
import { valuesOf } from "./yaml-values.ts";

function textOf(bytes: Uint8Array, name: string): string {
  if (bytes.length > MAX_PLAN_BYTES) throw tooLarge(name, "the plan is larger than 10 MiB");
  try {
    return decodeText(bytes);
  } catch (error) {
    if (!(error instanceof NotText)) throw error;
    const message = "this line is neither UTF-8 nor UTF-16 text";
    throw new InvalidPlan("invalid", name, [{ path: [], message, fix: error.action, line: error.line, column: 1 }]);
  }
}

function parse(text: string, name: string): { value: unknown; problems: PlacedProblem[]; tree?: YamlTree } {
  const json = readPlainJson(text, name);
  if (json) return { ...json, problems: [] };
  const tree = new YamlTree(text, name);
  return { ...valuesOf(tree), tree };
}

export interface PlanSource {
  name: string;
  /** Changes what was written before it is validated, as command-line flags do. */
  adjust?: (written: unknown) => unknown;
}

/**
 * Reads a plan in YAML or JSON, or throws `InvalidPlan` with every mistake. `document` is the plan as it was written,
 * in plain JSON and without defaults: reading it again gives the same plan.
 */
export function readPlan(
  bytes: Uint8Array,
  { name, adjust = (written) => written }: PlanSource,
): { plan: Plan; document: Record<string, unknown> } {
  const text = textOf(bytes, name);
  const parsed = parse(text, name);
  const excess = tooManyTasks(parsed.value);
  if (excess)
    throw new InvalidPlan("too_large", name, [{ ...excess, ...(parsed.tree?.placeOf(excess.path) ?? FILE_START) }]);

  const document = loosen(planSchema, adjust(parsed.value));
  const checked = checkPlan(document);
  if ("plan" in checked && parsed.problems.length === 0) {
    return { plan: checked.plan, document: document as Record<string, unknown> };
  }

  const problems = "problems" in checked ? checked.problems : [];
  const tree = parsed.tree ?? new YamlTree(text, name);
  const placed = problems.slice(0, MAX_PROBLEMS).map((problem) => ({ ...problem, ...tree.placeOf(problem.path) }));
  throw new InvalidPlan("invalid", name, [...parsed.problems, ...placed], parsed.problems.length + problems.length);
}
