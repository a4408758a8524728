import { dashboard } from "./dashboard.ts";
import { figure, graph } from "./panels.ts";
import { COMPONENT, increase, nonZero, once, overall, pooled, quantile, sum, WINDOW } from "./queries.ts";

const lanes = (state: string): string => sum("", once(pooled("lanes", `state="${state}"`), "kind"));
const slots = (by: string, ...matchers: string[]): string => sum(by, pooled("worker_slots", ...matchers));
const requests = (part: string): string => overall(`http_request_duration_seconds_${part}`, 'route=~"/v1/.*"');

const now = [
  figure({
    title: "Working runs",
    description: "Runs that are active, or in their final review.",
    query: sum("", once(pooled("runs", 'state=~"active|reviewing"'), "state")),
  }),
  figure({ title: "Running lanes", description: "Lanes that a worker holds.", query: lanes("running") }),
  figure({
    title: "Lanes without a worker",
    description: "They could start now. If this lasts, the pool is too small.",
    query: lanes("startable"),
    isTrouble: true,
  }),
  figure({
    title: "Longest wait for a worker",
    description: "The age of the oldest lane that could start.",
    unit: "s",
    query: `max(${pooled("longest_lane_wait_seconds")})`,
  }),
  figure({
    title: "Slots in use",
    description: "Busy slots, of all that the workers have.",
    unit: "percentunit",
    query: `${slots("", 'state="busy"')} / ${slots("")}`,
  }),
  figure({
    title: "Tasks that need a person",
    description: "laneway status says why, and what to do.",
    query: sum("", once(pooled("tasks_waiting", 'reason="needs_human"'))),
    isTrouble: true,
  }),
];

const waiting = [
  graph({
    title: "Why tasks wait",
    description:
      "More workers help only with worker.unavailable. parallel.full, scope.held and dependency.open come from the plan.",
    queries: { "{{reason}}": nonZero(sum("reason", once(pooled("tasks_waiting"), "reason"))) },
    stacked: true,
    width: 12,
  }),
  graph({
    title: "Demand and slots",
    description: "Demand is startable plus running lanes, which is what the autoscalers follow.",
    queries: {
      "{{pool}} {{station}} demand": sum("pool, station", once(pooled("lane_demand"), "station")),
      "{{pool}} {{station}} slots": slots("pool, station"),
    },
    width: 12,
  }),
  graph({
    title: "Open runs",
    description: "A queued run waits for its target, or for a place under LANEWAY_MAX_ACTIVE_RUNS.",
    queries: { "{{state}}": nonZero(sum("state", once(pooled("runs"), "state"))) },
    stacked: true,
    width: 6,
  }),
  graph({
    title: "Watches",
    description: "A watch is failing while its last look at the forge has failed.",
    queries: { "{{type}} {{state}}": nonZero(sum("type, state", once(pooled("watches"), "type", "state"))) },
    stacked: true,
    width: 6,
  }),
  graph({
    title: "Parked runs and open breakers",
    description: "Runs that need a person, by the code.",
    queries: { "{{code}}": nonZero(sum("code", once(pooled("runs_parked"), "code"))) },
    stacked: true,
    width: 6,
  }),
  graph({
    title: "Holds by a provider's limit",
    description: "Time until the last held agent of a pool may start again.",
    unit: "s",
    queries: { "{{pool}}": once(pooled("agent_hold_seconds")) },
    width: 6,
  }),
];

const workers = [
  graph({
    title: "Slots",
    description: "A slot is blocked while its worker is short of memory or disk.",
    queries: { "{{state}}": slots("state") },
    stacked: true,
  }),
  graph({
    title: "Time to a claim, 95th percentile",
    description: "From a lane's opening to its claim. It includes holds.",
    unit: "s",
    queries: { "{{station}}": quantile(0.95, "station", pooled("lane_wait_seconds_bucket")) },
  }),
  graph({
    title: `Interruptions in ${WINDOW}`,
    description: "An expired lease loses the work since its last checkpoint. A drain or a pause loses none.",
    queries: {
      "leases expired": increase("", pooled("lanes_ended_total", 'code="lease.expired"')),
      "lanes stopped": increase("", pooled("lanes_ended_total", 'code="lane.stopped"')),
      "breakers tripped": increase("", pooled("breaker_trips_total")),
    },
  }),
];

const confinement = [
  graph({
    title: "Workers by sandbox",
    description: "With none, agents and checks can read all that their pod holds.",
    queries: { "{{pool}} {{kind}}": nonZero(sum("pool, kind", pooled("worker_sandbox"))) },
    stacked: true,
    width: 6,
  }),
  graph({
    title: `Requests to providers in ${WINDOW}`,
    description: "By what the key proxy did. It stops those of a lane whose budget or lease is gone.",
    queries: { "{{outcome}}": nonZero(increase("outcome", pooled("proxy_requests_total"))) },
    stacked: true,
    width: 6,
  }),
  graph({
    title: "Open requests to providers",
    description: "Answers that the key proxy is waiting for, or passing on.",
    queries: { "{{pool}}": sum("pool", pooled("proxy_open_requests")) },
    width: 6,
  }),
  graph({
    title: `Connections of confined lanes in ${WINDOW}`,
    description: "A run's report names the hosts that were blocked.",
    queries: { "{{outcome}}": increase("outcome", pooled("proxy_host_checks_total")) },
    stacked: true,
    width: 6,
  }),
];

const services = [
  graph({
    title: "API requests",
    description: "By status.",
    unit: "reqps",
    queries: { "{{status}}": sum("status", `rate(${requests("count")}[$__rate_interval])`) },
    stacked: true,
    width: 6,
  }),
  graph({
    title: "API time, 95th percentile",
    description: "By route. Streams and waits for advice are left out.",
    unit: "s",
    queries: {
      "{{method}} {{route}}": quantile(
        0.95,
        "method, route",
        overall("http_request_duration_seconds_bucket", 'route=~"/v1/.*"', 'route!~".*/(events|log|answers|collect)"'),
        "$__rate_interval",
      ),
    },
    width: 6,
  }),
  graph({
    title: "Processor",
    description: "Cores that the services themselves use, without their agents and checks.",
    queries: {
      [`{{${COMPONENT}}}`]: sum(COMPONENT, `rate(${overall("process_cpu_seconds_total")}[$__rate_interval])`),
    },
    width: 6,
  }),
  graph({
    title: "Memory",
    description: "The largest replica of each service, without its agents and checks.",
    unit: "bytes",
    queries: { [`{{${COMPONENT}}}`]: `max by (${COMPONENT}) (${overall("process_resident_memory_bytes")})` },
    width: 6,
  }),
];

export const fleet = dashboard({
  uid: "laneway-fleet",
  title: "Laneway: fleet",
  span: "3h",
  rows: {
    Now: now,
    "Why work waits": waiting,
    Workers: workers,
    "Sandboxes and proxies": confinement,
    Services: services,
  },
});
