import { checkTasks, type Plan } from "@laneway/domain";
import { hasRandomJudging, randomPanel } from "./random-judging.ts";
import { randomScope, randomShared, randomTasks } from "./random-plan.ts";
import type { World } from "./world.ts";

/** The run's plan with tasks left out, changed and added. Null if it is not valid even on its own. */
export function randomAmendment({ random, run, tasks }: World): Plan | null {
  // Now and then it lists a task that an earlier amendment has dropped, which is refused.
  const listable = tasks.filter(({ status }) => !("wasDropped" in status && status.wasDropped) || random.chance(0.2));
  const kept = listable.filter((task) => random.chance(task.parent === null ? 0.9 : 0.5));
  const listedIds = kept.map(({ id }) => id);
  const specs = kept.map(({ spec, status }) => {
    if (status.state !== "pending" || random.chance(0.6)) return spec;
    const others = listedIds.filter((id) => id !== spec.id);
    return { ...spec, scope: randomScope(random), depends_on: random.some(others, 0.15) };
  });
  const checked = checkTasks([...specs, ...randomTasks(random, `a${run.lastEvent}.`, random.between(0, 2), listedIds)]);
  if ("problems" in checked) return null;
  const changes = random.pick([
    {},
    { shared: randomShared(random) },
    { final_review: !run.settings.final_review },
    { gate: { parallel: random.between(1, 3) } },
  ]);
  const agents = hasRandomJudging(run.settings) && { agents: { ...run.settings.agents, review: randomPanel(random) } };
  return { ...run.settings, ...changes, ...agents, tasks: checked.tasks };
}
