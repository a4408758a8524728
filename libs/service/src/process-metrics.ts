import { collectDefaultMetrics, Registry } from "prom-client";

/** These gauges are named like counters, which `promtool check metrics` refuses. */
const MISNAMED = ["handles", "requests", "resources"].map((what) => `laneway_nodejs_active_${what}_total`);

/** A registry for each service, since the local stack runs all four in one process. */
export function newRegistry(): Registry {
  const registry = new Registry();
  collectDefaultMetrics({ register: registry, prefix: "laneway_", eventLoopMonitoringPrecision: 100 });
  for (const name of MISNAMED) registry.removeSingleMetric(name);
  return registry;
}
