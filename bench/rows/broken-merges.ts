import { expect } from "vitest";
import { median, type Figure } from "../figures.ts";
import { tasksNamed, untilDone } from "../runs.ts";
import { besideSerialGate, secondsFromBuildToLanding } from "../slow-gate.ts";

const TASKS = 24;
const SUITE_SECONDS = 12;
const SECONDS_BETWEEN_BUILDS = 1.5;
/** Each passes alone, and fails together with the first task. */
const BAD = ["t4", "t11", "t18"];

export function brokenMerges(): Promise<Figure[]> {
  return besideSerialGate(12, async ({ cluster, gate, countRun }) => {
    const tasks = tasksNamed("t", TASKS, () => ({ risk: "routine" }));
    for (const [index, { id }] of tasks.entries())
      cluster.agent.on(`build:${id}`, `sleep ${2 + index * SECONDS_BETWEEN_BUILDS}; deliver`);
    const hasBadTask = BAD.map((id) => `[ -e ${id}.txt ]`).join(" || ");
    const check = `${countRun}; sleep ${SUITE_SECONDS}; ! { [ -e t0.txt ] && { ${hasBadTask}; }; }`;
    const run = await cluster.submit({
      parallel: TASKS,
      gate,
      checks: [{ run: check, retries: 0 }],
      limits: { refine_rounds: 0 },
      tasks,
    });
    await untilDone(cluster, run, TASKS - BAD.length);
    const parked = (await cluster.rest(run)).tasks.filter(({ state }) => state !== "done");
    expect(parked.map(({ id }) => id)).toEqual(BAD);

    const suites = (await secondsFromBuildToLanding(cluster)).map((seconds) => seconds / SUITE_SECONDS);
    return [
      { name: "Runs of the suite until the middle task lands", value: median(suites) },
      { name: "Runs of the suite until the slowest task lands", value: Math.max(...suites) },
    ];
  });
}
