import { planSchema, type Plan } from "@laneway/domain";
import { planDocument } from "@laneway/api";
import type { Random } from "./random.ts";

/** A fallback has its agent's name, with this after it. */
export const SPARE = "-spare";

function randomAgent(random: Random, name: string) {
  return { command: [name], ...(random.chance(0.4) && { fallback: { command: [name + SPARE] } }) };
}

export function randomPanel(random: Random) {
  const names = ["first", "second", "third"].slice(0, random.between(1, 3));
  return names.map((name) => randomAgent(random, name));
}

/** The same plan with a ladder, a panel, fallbacks, protected paths, and tasks that are built in special ways. */
export function withRandomJudging(random: Random, plan: Plan): Plan {
  const ladder = ["cheap", "fair", "strong"].slice(0, random.between(1, 3)).map((name) => randomAgent(random, name));
  const written = planDocument(plan) as { tasks?: object[] };
  return planSchema.parse({
    ...written,
    agents: { ...plan.agents, build: ladder, review: randomPanel(random) },
    tests: ["src/api"],
    protect: random.pick([[], ["package.json", "docs"]]),
    tasks: written.tasks?.map((task) => ({
      ...task,
      ...(random.chance(0.35) && { best_of: random.between(2, 3) }),
      ...(random.chance(0.15) && { tests_first: true }),
    })),
  });
}

/** Only such a plan's agents weaken tests, rebut findings and fail to prove their work. */
export function hasRandomJudging({ tests }: Pick<Plan, "tests">): boolean {
  return tests !== undefined;
}
