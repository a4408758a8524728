import { dashboard } from "./dashboard.ts";
import { figure, graph } from "./panels.ts";
import { increase, mean, nonZero, pooled, quantile, WINDOW } from "./queries.ts";

const RANGE = "$__range";
const landed = increase("", pooled("tasks_done_total", 'outcome="landed"'), RANGE);
const cost = increase("", pooled("agent_cost_usd_total"), RANGE);
const rounds = (part: string, ...matchers: string[]): string =>
  increase("", pooled(`task_refine_rounds_${part}`, ...matchers), RANGE);
const landingSeconds = pooled("lane_duration_seconds_bucket", 'kind=~"land|verify"');

const totals = [
  figure({ title: "Tasks landed", description: "In the time shown.", query: `round(${landed})` }),
  figure({
    title: "Landed at the first try",
    description: "Landed tasks that were never sent back.",
    unit: "percentunit",
    // Prometheus 3 writes the bound as 0.0.
    query: `${rounds("bucket", 'le=~"0|0.0"')} / (${nonZero(rounds("count"))})`,
  }),
  figure({
    title: "Median time to land",
    description: "From a task's first start, estimated from buckets.",
    unit: "s",
    query: quantile(0.5, "", pooled("task_duration_seconds_bucket"), RANGE),
  }),
  figure({
    title: "Tokens",
    description: "Input, output and cached, of lanes that have ended.",
    query: increase("", pooled("agent_tokens_total"), RANGE),
  }),
  figure({
    title: "Cost",
    description: "Of lanes that have ended. An agent that reports no cost and has no prices is left out.",
    unit: "currencyUSD",
    query: cost,
  }),
  figure({
    title: "Cost per landed task",
    description: "All cost, that of failed work too, over the tasks that landed.",
    unit: "currencyUSD",
    query: `${cost} / (${nonZero(landed)})`,
  }),
];

const tasks = [
  graph({
    title: `Tasks done in ${WINDOW}`,
    description: "By outcome.",
    queries: { "{{outcome}}": nonZero(increase("outcome", pooled("tasks_done_total"))) },
    stacked: true,
  }),
  graph({
    title: `Changes sent back in ${WINDOW}`,
    description: "By a scope, a check, a reviewer or a conflict.",
    queries: { "{{code}}": nonZero(increase("code", pooled("changes_refused_total"))) },
    stacked: true,
  }),
  graph({
    title: "Refine rounds per landed task",
    description: "The mean. Each round costs another build and another review.",
    queries: { "{{pool}}": mean("pool", "task_refine_rounds") },
  }),
];

const lanes = [
  graph({
    title: `Lanes ended in ${WINDOW}`,
    description: "By kind and code. docs/recovery.md says what each failure spends.",
    queries: { "{{kind}} {{code}}": nonZero(increase("kind, code", pooled("lanes_ended_total"))) },
    stacked: true,
    width: 12,
  }),
  graph({
    title: "Lane time",
    description: "From claim to end, by kind.",
    unit: "s",
    queries: {
      "{{kind}} mean": mean("kind", "lane_duration_seconds"),
      "{{kind}} 95th": quantile(0.95, "kind", pooled("lane_duration_seconds_bucket")),
    },
    width: 12,
  }),
];

const gate = [
  graph({
    title: `Candidates checked in ${WINDOW}`,
    description:
      "Red ones hold tasks that pass alone and fail together. Each is cut into parts, which are checked again.",
    queries: { "{{result}}": nonZero(increase("result", pooled("candidates_checked_total"))) },
    stacked: true,
    width: 12,
  }),
  graph({
    title: "Flaky checks and weakened tests in the last hour",
    description: "A run's report names each of them.",
    queries: { "{{code}}": nonZero(increase("code", pooled("check_warnings_total"), "1h")) },
    stacked: true,
    width: 12,
  }),
  graph({
    title: "Landing time",
    description: "A landing's checks run in verify lanes. A land lane pushes, and at a serial gate runs them too.",
    unit: "s",
    queries: {
      "{{kind}} median": quantile(0.5, "kind", landingSeconds),
      "{{kind}} 95th": quantile(0.95, "kind", landingSeconds),
    },
    width: 12,
  }),
  graph({
    title: "Tasks per landing",
    description: "The mean. Batches grow when tasks are accepted faster than the checks run.",
    queries: { "{{pool}}": mean("pool", "landing_batch_tasks") },
    width: 12,
  }),
];

const spending = [
  graph({
    title: "Cost in the last hour, by kind of lane",
    description: "A lane counts when it ends.",
    unit: "currencyUSD",
    queries: { "{{kind}}": nonZero(increase("kind", pooled("agent_cost_usd_total"), "1h")) },
    stacked: true,
  }),
  graph({
    title: "Cost in the last hour, by pool",
    description: "A lane counts when it ends.",
    unit: "currencyUSD",
    queries: { "{{pool}}": increase("pool", pooled("agent_cost_usd_total"), "1h") },
    stacked: true,
  }),
  graph({
    title: "Tokens in the last hour",
    description: "Input leaves out the cached ones.",
    queries: { "{{type}}": increase("type", pooled("agent_tokens_total"), "1h") },
    stacked: true,
  }),
];

const DAY = "24h";
const byBuilder = (metric: string, ...matchers: string[]): string =>
  increase("agent, model", pooled(`builder_${metric}_total`, ...matchers), DAY);

const builders = [
  graph({
    title: "Tasks landed in the last day",
    description: "By their last builder. Commands and ACP agents count together, as custom.",
    queries: { "{{agent}} {{model}}": nonZero(byBuilder("landed_tasks")) },
    stacked: true,
  }),
  graph({
    title: "First-round acceptance in the last day",
    description: "How often a builder's first work at a task passed the checks and the review.",
    unit: "percentunit",
    queries: {
      "{{agent}} {{model}}": `${byBuilder("first_rounds", 'result="accepted"')} / (${nonZero(byBuilder("first_rounds"))})`,
    },
  }),
  graph({
    title: "Cost per landed task in the last day",
    description: "All of a builder's cost, that of its failed work too, over the tasks that it landed.",
    unit: "currencyUSD",
    queries: { "{{agent}} {{model}}": `${byBuilder("cost_usd")} / (${nonZero(byBuilder("landed_tasks"))})` },
  }),
];

export const delivery = dashboard({
  uid: "laneway-delivery",
  title: "Laneway: delivery and cost",
  span: "24h",
  rows: {
    "In the time shown": totals,
    Tasks: tasks,
    Builders: builders,
    Lanes: lanes,
    "The gate": gate,
    Spending: spending,
  },
});
