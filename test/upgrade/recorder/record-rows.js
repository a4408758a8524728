// oxlint-disable import/namespace -- It runs against the released domain, whose exports differ from today's.
// Runs the released simulation, and keeps the smallest run that it finds at each stage: its rows, what the released code
// reports of it, and what it has told the workers that hold its lanes. It runs in the released checkout.
import * as domain from "@laneway/domain";
import { simulate } from "../simulation/simulate.ts";
import { EPOCH } from "../simulation/world/world.ts";
import { STAGES } from "./stages.js";

const SEEDS = 600;
/** By then every back-off is over, as it will be when a test reads the rows. */
const MUCH_LATER = new Date("2040-01-01");

function asRow(record) {
  const snakeCase = (name) => name.replaceAll(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  return Object.fromEntries(Object.entries(record).map(([name, value]) => [snakeCase(name), value]));
}

function reportsOf({ run, tasks, lanes }) {
  const byId = new Map(lanes.map((lane) => [lane.id, lane]));
  const unfinished = tasks.filter(({ state }) => state !== "done");
  const inFlight = tasks.filter(({ state }) => domain.isInFlight(state));
  const around = {
    now: MUCH_LATER,
    lanes: byId,
    holds: [],
    locks: new domain.StartRound(inFlight, 0),
    unfinished: new Set(unfinished.map(({ id }) => id)),
    heldBackBy: domain.heldBackBy(unfinished),
    gateLane: byId.get(run.gateLane ?? run.duty?.lane ?? run.publishing.lane) ?? null,
    targetHeldBy: null,
  };
  return { run: domain.describeRun(run, around), tasks: tasks.map((task) => domain.describeTask(run, task, around)) };
}

function recordingOf(memory, state) {
  const claimed = state.lanes.filter((lane) => lane.state === "claimed");
  const claimAgain = ({ id, worker, tokenHash }) =>
    memory.decide(MUCH_LATER, worker, (draft) => domain.claimLane(draft, { lane: id, worker, tokenHash, leaseMs: 1 }));
  return {
    rows: { runs: [asRow(state.run)], tasks: state.tasks.map(asRow), lanes: state.lanes.map(asRow) },
    reports: reportsOf(state),
    assignments: claimed.map((lane) => claimAgain(lane).answer.assignment),
  };
}

/** Calls `visit` after each decision of the seed's run. */
function replay(seed, visit) {
  const { submission, journal } = simulate(seed).world;
  const memory = new domain.MemoryRun(submission, EPOCH);
  for (const { now, actor, rule } of journal) {
    if (!memory.decide(now, actor, rule).decision?.events.length) continue;
    visit(memory, { run: memory.run, tasks: [...memory.tasks.values()], lanes: [...memory.lanes.values()] });
  }
}

const smallest = new Map();
for (let seed = 1; seed <= SEEDS; seed += 1) {
  replay(seed, (memory, state) => {
    const size = state.tasks.length * 3 + state.lanes.length;
    for (const [stage, matches] of Object.entries(STAGES)) {
      if (matches(state) && size < (smallest.get(stage)?.size ?? Infinity))
        smallest.set(stage, { size, recording: JSON.stringify({ stage, ...recordingOf(memory, state) }) });
    }
  });
}

for (const stage of Object.keys(STAGES)) {
  if (!smallest.has(stage)) throw new Error(`No run was ever ${stage}`);
  // The simulation's clock is in the future, where no wait would ever be over.
  console.log(smallest.get(stage).recording.replaceAll('"2030-', '"2020-'));
}
