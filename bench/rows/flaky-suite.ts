import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Dice, lanesOf } from "../../test/kit/index.ts";
import type { Figure } from "../figures.ts";
import { tasksNamed, untilDone } from "../runs.ts";
import { besideSerialGate, type GateTrial } from "../slow-gate.ts";

const TASKS = 24;
const MOST_RUNS = 1000;

/** Runs tasks whose ids begin with `prefix`. The shell test `fails` sees the number of the suite's run as `$n`. */
async function buildersSentBack({ cluster, gate, countRun }: GateTrial, prefix: string, fails: string) {
  const takeNumber = `n=1; until mkdir ${cluster.dir}/run-$n 2>/dev/null; do n=$((n + 1)); done`;
  const check = `${countRun}; ${takeNumber}; sleep 1; ! { ${fails}; }`;
  const run = await cluster.submit({ parallel: 4, gate, checks: [check], tasks: tasksNamed(prefix, TASKS) });
  await untilDone(cluster, run);
  return (await lanesOf(cluster, run, "build")).length - TASKS;
}

/** Every fifth run fails, unless its tree has failed before. */
export function flakySuite(): Promise<Figure[]> {
  return besideSerialGate(4, async (trial) => {
    const isFirstOnTree = `mkdir ${trial.cluster.dir}/failed-$(ls | cksum | cut -d' ' -f1) 2>/dev/null`;
    const sentBack = await buildersSentBack(trial, "t", `[ $((n % 5)) = 0 ] && ${isFirstOnTree}`);
    return [{ name: "Builders sent back", value: sentBack }];
  });
}

/** The dice know nothing of the tree or of earlier runs. The second plan meets a check that is known to flake. */
export function dicedSuite(): Promise<Figure[]> {
  return besideSerialGate(4, async (trial) => {
    const dice = new Dice("flakes");
    const throws = join(trial.cluster.dir, "throws");
    writeFileSync(throws, Array.from({ length: MOST_RUNS }, () => dice.below(5)).join("\n"));
    const fails = `[ $(sed -n "$n"p ${throws}) = 0 ]`;
    return [
      { name: "Builders sent back in the first run", value: await buildersSentBack(trial, "t", fails) },
      { name: "Builders sent back in the second run", value: await buildersSentBack(trial, "u", fails) },
    ];
  });
}
