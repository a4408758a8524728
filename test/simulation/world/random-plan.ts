import { planSchema, type Plan } from "@laneway/domain";
import { FILES, RETIRE_LINT, SCOPE_ENTRIES } from "./project.ts";
import type { Random } from "./random.ts";

export function randomScope(random: Random): string[] {
  return Array.from({ length: random.pick([1, 1, 1, 2, 2, 3]) }, () => random.pick(SCOPE_ENTRIES));
}

/** Tasks as a person or an agent writes them. Each may depend on `existing` ones, and on those before it. */
export function randomTasks(random: Random, prefix: string, count: number, existing: string[] = []) {
  const ids = Array.from({ length: count }, (_, index) => `${prefix}${index + 1}`);
  const density = random.pick([0, 0.15, 0.4]);
  return ids.map((id, index) => ({
    id,
    scope: random.chance(0.05) ? [] : randomScope(random),
    depends_on: random.some([...existing, ...ids.slice(0, index)], density),
    checks: random.some(["lint"], 0.4),
    risk: random.pick(["routine", "normal", "normal", "normal", "critical"]),
    priority: random.between(2, 4),
    mode: random.chance(0.15) ? "advise" : "change",
  }));
}

export function randomShared(random: Random): string[] {
  return random.pick([[], [], ["package.json", "README.md"], ["docs", "src/**/*.css"], ["**"]]);
}

/** Only a person's tasks may stand for issues. */
function withIssues(random: Random, tasks: ReturnType<typeof randomTasks>) {
  return tasks.map((task, index) => ({
    ...task,
    issue: index + 1,
    ...random.pick([{}, {}, {}, { suspect: "Fixed?" }, { mode: "split" }, { mode: "triage" }]),
  }));
}

/** Many small tasks that finish at about the same time, so that the gate has a long chain, and large batches. */
function crowdedPlan(random: Random): Plan {
  const tasks = randomTasks(random, "t", random.between(6, 10)).map(({ id, depends_on }) => ({
    id,
    scope: [random.pick(FILES)],
    depends_on: depends_on.slice(0, random.between(0, 1)),
    risk: random.pick(["routine", "routine", "normal"]),
  }));
  return planSchema.parse({
    agents: { build: { command: ["agent"] } },
    parallel: tasks.length,
    gate: { parallel: random.between(2, 4) },
    shared: random.pick([[], ["**"]]),
    checks: ["test"],
    tasks,
  });
}

/** A task with a check of its own, one that makes that check obsolete, and two that wait for a person meanwhile. */
function guardedPlan(random: Random): Plan {
  return planSchema.parse({
    agents: { build: { command: ["agent"] } },
    gate: { parallel: random.between(1, 3) },
    checks: ["test"],
    tasks: [
      { id: "t1", scope: ["src/api"], checks: ["lint"], risk: "routine" },
      { id: "t2", title: RETIRE_LINT, scope: ["src/store"], depends_on: ["t1"], risk: "routine" },
      { id: "t3", scope: ["src/ui"], risk: "critical" },
      { id: "t4", scope: ["docs"], risk: "critical" },
    ],
  });
}

export function randomPlan(random: Random): Plan {
  if (random.chance(0.06)) return guardedPlan(random);
  if (random.chance(0.25)) return crowdedPlan(random);
  const agent = { command: ["agent"] };
  const tasks = randomTasks(random, "t", random.chance(0.15) ? 0 : random.between(1, 10));
  return planSchema.parse({
    sync: random.pick(["never", "never", "never", "end", "2m"]),
    pull_request: random.chance(0.2),
    goal: "A better shop.",
    agents: random.pick([{ build: agent }, { build: agent, plan: agent }]),
    parallel: random.pick([1, 2, 3, 8, 8, 8]),
    gate: random.pick([undefined, undefined, { parallel: 1 }, { parallel: 2 }]),
    shared: randomShared(random),
    checks: ["test"],
    approval: random.pick(["auto", "auto", "required", "plan"]),
    final_review: random.pick([undefined, true]),
    growth: random.chance(0.75),
    lessons: random.chance(0.3),
    limits: {
      attempts: random.between(1, 3),
      refine_rounds: random.between(0, 3),
      conflicts: random.between(0, 3),
      deferrals: random.between(0, 4),
      wait: random.pick(["3m", "12h"]),
      ...random.pick([{}, {}, { lanes: random.between(1, 20) }, { cost_usd: random.between(1, 5) }]),
    },
    breaker: { errors: random.between(0, 3) },
    tasks: random.chance(0.25) ? withIssues(random, tasks) : tasks,
  });
}

/** The same tasks, each with a pull request of its own. */
export function withPullRequests(random: Random, plan: Plan): Plan {
  return {
    ...plan,
    pull_request: "per_task",
    merge: random.pick(["manual", "manual", "auto"] as const),
    sync: undefined,
  };
}
