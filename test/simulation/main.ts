import { parseArgs } from "node:util";
import { describeOutcome, simulate } from "./simulate.ts";

const USAGE = `Usage: pnpm simulate [--seeds COUNT] [--from FIRST]   many seeds, up to the first that fails
       pnpm simulate --seed SEED                      one seed, with its whole trace`;

function readFlags() {
  const number = { type: "string" } as const;
  try {
    const { values } = parseArgs({ options: { seed: number, seeds: number, from: number } });
    const bad = Object.entries(values).find(([, value]) => !/^[1-9]\d{0,8}$/.test(value));
    if (bad) throw new Error(`--${bad[0]} must be a whole number from 1 to 999999999.`);
    return values;
  } catch (error) {
    console.error(`${(error as Error).message}\n${USAGE}`);
    process.exit(2);
  }
}

function replay(seed: number): boolean {
  const outcome = simulate(seed);
  console.log(describeOutcome(outcome));
  return outcome.objections.length === 0;
}

function sweep(first: number, count: number): boolean {
  let [decisions, done] = [0, 0];
  for (let seed = first; seed < first + count; seed += 1) {
    const outcome = simulate(seed);
    if (outcome.objections.length > 0) {
      console.log(describeOutcome(outcome, 40));
      return false;
    }
    decisions += outcome.world.journal.length;
    done += Number(outcome.world.run.status.state === "done");
  }
  console.log(
    `${count} seeds from ${first} pass: ${done} runs done, ${count - done} cancelled, ${decisions} decisions.`,
  );
  return true;
}

const { seed, seeds = "1000", from = "1" } = readFlags();
const passed = seed === undefined ? sweep(Number(from), Number(seeds)) : replay(Number(seed));
process.exitCode = passed ? 0 : 1;
