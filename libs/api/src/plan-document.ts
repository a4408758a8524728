import {
  formsOf,
  formsUnder,
  isMapping,
  planSchema,
  shapeOf,
  takes,
  type Check,
  type Plan,
  type Shape,
  type WrittenCheck,
} from "@laneway/domain";

const UNITS = [
  ["h", 3_600_000],
  ["m", 60_000],
  ["s", 1000],
] as const;

export function exactDuration(ms: number): string {
  const [unit, size] = UNITS.find(([, each]) => ms % each === 0) ?? ["ms", 1];
  return `${ms / size}${unit}`;
}

function isDefault(value: unknown, forms: readonly Shape[]): boolean {
  return forms.some((form) => "default" in form && JSON.stringify(form.default) === JSON.stringify(value));
}

function written(value: unknown, forms: readonly Shape[]): unknown {
  if (Array.isArray(value)) return value.map((item) => written(item, formsUnder(forms, 0)));
  if (isMapping(value)) {
    // Postgres reorders keys, so they are put back in the schema's order.
    const keys = new Set([...forms.flatMap(({ properties = {} }) => Object.keys(properties)), ...Object.keys(value)]);
    const entries = [...keys].flatMap((key) => {
      if (!Object.hasOwn(value, key) || value[key] === undefined) return [];
      const under = formsUnder(forms, key);
      const child = written(value[key], under);
      return isDefault(child, under) ? [] : [[key, child] as const];
    });
    return Object.fromEntries(entries);
  }
  // Only a duration is read as text and kept as a number.
  const isDuration = typeof value === "number" && !takes(forms, "number") && !takes(forms, "integer");
  return isDuration ? exactDuration(value) : value;
}

function writtenCheck({ rerunsAfresh, ...check }: Check): WrittenCheck {
  return rerunsAfresh ? { ...check, retries: undefined } : check;
}

/** A key that is in the plan's `defaults` is written for every task, since a task without it would get that value. */
function formsOfPlan({ defaults }: Plan): Shape[] {
  const shape = structuredClone(shapeOf(planSchema));
  const taskKeys = shape.properties?.tasks?.items?.properties ?? {};
  for (const key of Object.keys(defaults ?? {})) delete taskKeys[key]?.default;
  return formsOf(shape);
}

/** A validated plan as a person would write it, without most defaults. Reading it gives the same plan. */
export function planDocument(plan: Plan): Record<string, unknown> {
  const checks = plan.checks.map((check) => ("run" in check ? writtenCheck(check) : check));
  const defaults = plan.defaults && { ...plan.defaults, checks: plan.defaults.checks?.map(writtenCheck) };
  const tasks = plan.tasks.map((task) => ({ ...task, checks: task.checks.map(writtenCheck) }));
  return written({ ...plan, checks, defaults, tasks }, formsOfPlan(plan)) as Record<string, unknown>;
}
