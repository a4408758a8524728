import { EventEmitter, once } from "node:events";
import { pause } from "@laneway/runtime";
import { query } from "../../test/kit/index.ts";
import type { Figure } from "../figures.ts";
import { startControlPlane, tasksNamed, untilDone } from "../runs.ts";
import { SimulatedWorker } from "../simulated-worker.ts";

const WORKERS = 50;
const SLOTS = 20;
const LANES = WORKERS * SLOTS;
/** A quarter of the default, which makes four times the heartbeats. */
const LEASE_MS = 15_000;
const LEASES_HELD = 3;

export async function fleet(): Promise<Figure[]> {
  const cluster = await startControlPlane({ LANEWAY_LEASE: `${LEASE_MS}ms` });
  const signals = new EventEmitter();
  const [allHeld, released] = [once(signals, "all held"), once(signals, "release")];
  let held = 0;
  const work = () => {
    if ((held += 1) === LANES) signals.emit("all held");
    return released;
  };
  for (let worker = 0; worker < WORKERS; worker += 1) {
    await SimulatedWorker.start(cluster.nats.url, "build", SLOTS, { work });
  }
  for (const station of ["review", "land"] as const) await SimulatedWorker.start(cluster.nats.url, station, SLOTS);

  const run = await cluster.submit({ parallel: LANES, tasks: tasksNamed("t", LANES) });
  await allHeld;
  await pause(LEASES_HELD * LEASE_MS);
  signals.emit("release");
  await untilDone(cluster, run);

  const [{ lost }] = await query(
    cluster.databaseUrl,
    "SELECT count(*)::integer AS lost FROM lanes WHERE result->>'code' = 'lease.expired'",
  );
  return [
    { name: "Leases lost", value: lost },
    { name: "The scheduler's peak memory", value: cluster.service("scheduler").peakMemoryBytes() / 1e6, unit: "MB" },
  ];
}
