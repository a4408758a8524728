import { isFinished, laneKindSchema, runStateSchema, stationSchema, WATCH_TYPES } from "@laneway/domain";
import { pause } from "@laneway/runtime";
import { WAIT_REASONS, type Gauges } from "@laneway/store";
import { Gauge, type Registry } from "prom-client";

/** Under Prometheus's own 10 s, so that a frozen Postgres does not cost the scrape its counters too. */
const READ_LIMIT_MS = 5000;

type Labels = Record<string, string>;

interface StateGauge {
  name: string;
  help: string;
  labelNames: string[];
  /** The series that a known pool always has. */
  zeros: Labels[];
  /** Samples with the same labels are added up. */
  samples(state: Gauges): [Labels, number][];
}

const each = (label: string, values: readonly string[]): Labels[] => values.map((value) => ({ [label]: value }));

const GAUGES: StateGauge[] = [
  {
    name: "laneway_lane_demand",
    help: "Lanes that can start or are running: the slots that a station needs.",
    labelNames: ["station"],
    zeros: each("station", stationSchema.options),
    samples: ({ demand }) =>
      demand.map(({ pool, station, startable, running }) => [{ pool, station }, startable + running]),
  },
  {
    name: "laneway_lanes",
    help: "Lanes that can start, and lanes that are running.",
    labelNames: ["kind", "state"],
    zeros: laneKindSchema.options.flatMap((kind) => ["startable", "running"].map((state) => ({ kind, state }))),
    samples: ({ demand }) =>
      demand.flatMap(({ pool, kind, startable, running }) => [
        [{ pool, kind, state: "startable" }, startable],
        [{ pool, kind, state: "running" }, running],
      ]),
  },
  {
    name: "laneway_longest_lane_wait_seconds",
    help: "How long the oldest lane that can start has waited for a worker.",
    labelNames: ["kind"],
    zeros: each("kind", laneKindSchema.options),
    samples: ({ longestWaits }) => longestWaits.map(({ pool, kind, seconds }) => [{ pool, kind }, seconds]),
  },
  {
    name: "laneway_tasks_waiting",
    help: "Unfinished tasks that no lane is working on, by the reason.",
    labelNames: ["reason"],
    zeros: each("reason", WAIT_REASONS),
    samples: ({ waitingTasks }) => waitingTasks.map(({ pool, reason, count }) => [{ pool, reason }, count]),
  },
  {
    name: "laneway_runs",
    help: "Runs that have not ended.",
    labelNames: ["state"],
    zeros: runStateSchema.options.filter((state) => !isFinished(state)).map((state) => ({ state })),
    samples: ({ runs }) => runs.map(({ pool, state, count }) => [{ pool, state }, count]),
  },
  {
    name: "laneway_runs_parked",
    help: "Runs that need a person, or will once their lanes have ended, by the code.",
    labelNames: ["code"],
    zeros: [{ code: "breaker.open" }],
    samples: ({ runs }) =>
      runs.flatMap(({ pool, parkedBy, count }) => (parkedBy === null ? [] : [[{ pool, code: parkedBy }, count]])),
  },
  {
    name: "laneway_agent_hold_seconds",
    help: "Time until the last hold by a provider's limit ends.",
    labelNames: [],
    zeros: [{}],
    samples: ({ holds }) => holds.map(({ pool, seconds }) => [{ pool }, seconds]),
  },
  {
    name: "laneway_watches",
    help: "Watches that have not ended, by what they watch, and by whether their last look at the forge has failed.",
    labelNames: ["type", "state"],
    zeros: WATCH_TYPES.flatMap((type) => ["working", "failing"].map((state) => ({ type, state }))),
    samples: ({ watches }) =>
      watches.map(({ pool, type, isFailing, count }) => [
        { pool, type, state: isFailing ? "failing" : "working" },
        count,
      ]),
  },
];

/**
 * Gauges that each scrape reads from Postgres, so every scheduler reports the same: take their `max`, never their `sum`.
 * When `read` finds nothing they are absent, since a 0 would have an autoscaler remove the workers.
 */
export function registerStateGauges(
  registry: Registry,
  pools: readonly string[],
  read: () => Promise<Gauges | void>,
): void {
  // One reading serves all the gauges of a scrape, and no second one starts behind one that hangs.
  let reading: Promise<Gauges | void> | null = null;
  async function current(): Promise<Gauges | void> {
    reading ??= read().finally(() => (reading = null));
    const answered = new AbortController();
    return Promise.race([reading, pause(READ_LIMIT_MS, answered.signal)]).finally(() => answered.abort());
  }

  for (const gauge of GAUGES) {
    registry.registerMetric(
      new Gauge({
        name: gauge.name,
        help: `${gauge.help} Every scheduler reports the same.`,
        labelNames: ["pool", ...gauge.labelNames],
        registers: [],
        async collect() {
          const state = await current();
          this.reset();
          if (!state) return;
          for (const pool of pools) for (const labels of gauge.zeros) this.set({ pool, ...labels }, 0);
          for (const [labels, value] of gauge.samples(state)) this.inc(labels, value);
        },
      }),
    );
  }
}
