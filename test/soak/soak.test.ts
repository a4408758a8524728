import { randomInt } from "node:crypto";
import { expect, test } from "vitest";
import { z } from "zod";
import { audit, Cluster, expectLandedOnce, query, task } from "../kit/index.ts";
import { Dice } from "../kit/dice.ts";
import { wreakHavoc } from "./havoc.ts";

const { TASKS, SEED } = z
  .object({
    TASKS: z.coerce.number().int().min(1).max(20_000).default(1000),
    SEED: z.string().default(`${randomInt(1e6)}`),
  })
  .parse(process.env);
const LEASE_MS = 5000;
const STALLED_AFTER_MS = 10 * 60_000;

// The agent is a witness of its own to what its base held, whatever the database says.
const BUILD = `
for needed in $(sed -n 's/^Needs://p' "$PROMPT"); do [ -e "$needed.txt" ] || signal dependency-missing; done
echo "$LANEWAY_TASK" > "$LANEWAY_TASK.txt"`;

/** Up to two dependencies each. One task in five meets the review agent, and one in ten wants a contended lock. */
function tasksOf(dice: Dice) {
  return Array.from({ length: TASKS }, (_, index) => {
    const id = `t${index}`;
    const needs = [...new Set(Array.from({ length: index && dice.below(3) }, () => `t${dice.below(index)}`))];
    return task(id, {
      prompt: `Needs: ${needs.join(" ")}`,
      depends_on: needs,
      risk: dice.below(5) === 0 ? "normal" : "routine",
      scope: [`${id}.txt`, ...(dice.below(10) === 0 ? [`contended-${dice.below(8)}`] : [])],
    });
  });
}

const say = (text: string) => process.stderr.write(`${text}\n`);

test(`lands each of ${TASKS} tasks once under continuous kills (SEED=${SEED})`, { timeout: 0 }, async () => {
  const cluster = await Cluster.start({
    services: ["scheduler", "scheduler", "lane-worker", "lane-worker", "reviewer", "reviewer"],
    env: { LANEWAY_LEASE: `${LEASE_MS}ms`, LANEWAY_SLOTS: "6" },
  });
  cluster.agent.on("build", BUILD);
  const run = await cluster.submit({
    parallel: 64,
    checks: ["test -e README.md"],
    // Workers are meant to die here, so no task may be parked for that.
    limits: { deferrals: 100 },
    tasks: tasksOf(new Dice(`plan:${SEED}`)),
  });

  const startedAt = Date.now();
  const seconds = () => Math.round((Date.now() - startedAt) / 1000);
  let last = { done: 0, at: startedAt };
  const faults = await wreakHavoc(cluster, new Dice(`faults:${SEED}`), LEASE_MS, async () => {
    const [{ state, done }] = await query(cluster.databaseUrl, "SELECT state, tally->'done' AS done FROM runs");
    if (done > last.done) last = { done, at: Date.now() };
    say(`SEED=${SEED}, ${seconds()} s: ${done} of ${TASKS} done`);
    return !["queued", "active"].includes(state) || Date.now() - last.at > STALLED_AFTER_MS;
  });

  const codes = "SELECT kind || ' ' || coalesce(result->>'code', state) AS code, count(*)::integer FROM lanes";
  const lanes = await query(cluster.databaseUrl, `${codes} GROUP BY 1 ORDER BY 1`);
  const findings = Object.entries(await audit(cluster, run));
  const figures = {
    seed: SEED,
    tasks: TASKS,
    seconds: seconds(),
    faults,
    lanes: Object.fromEntries(lanes.map(({ code, count }) => [code, count])),
    audit: Object.fromEntries(findings.map(([name, found]) => [name, found.length])),
  };
  say(JSON.stringify(figures, null, 2));
  await expectLandedOnce(cluster, run);
  expect(cluster.agent.hasSignalled("dependency-missing")).toBe(false);
});
