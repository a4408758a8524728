import type { AgentStats, Stats } from "@laneway/api";
import { clip, counted, indent, table } from "../terminal/layout.ts";
import { colors } from "../terminal/output.ts";
import { plainLine } from "../terminal/plain-text.ts";
import { formatCost, UNKNOWN } from "./figures.ts";

const HEADINGS = ["AGENT", "MODEL", "LANDED", "FIRST ROUND", "PER LANDED", "BUILDING", "OTHER ROLES"];

export function statsView({ since, before, agents, repos }: Stats): string {
  const period = `from ${since.slice(0, 10)} to ${before.slice(0, 10)}`;
  if (repos.length === 0) return `No agent has worked on a run that was submitted ${period}.`;
  const overall = repos.length > 1 ? [`${colors.bold("All repositories")}\n${agentsTable(agents)}`] : [];
  return [`Runs submitted ${period}`, ...overall, ...repos.map(repoView)].join("\n\n");
}

function repoView({ repo, landed, cost_per_landed_usd, agents, flaky_checks }: Stats["repos"][number]): string {
  const cost =
    cost_per_landed_usd === null ? "" : `, at ${formatCost(cost_per_landed_usd)} each with reviews and planning`;
  const flaky = flaky_checks.map(({ run, times, last_seen_at }) =>
    indent(`Flaky ${counted(times, "time")}, last on ${last_seen_at.slice(0, 10)}: ${clip(run, 80)}`),
  );
  return [
    `${colors.bold(plainLine(repo))}: ${counted(landed, "task")} landed${cost}`,
    agentsTable(agents),
    ...flaky,
  ].join("\n");
}

function agentsTable(agents: readonly AgentStats[]): string {
  const rows = agents.map((each) => [
    clip(each.agent, 40),
    clip(each.model ?? UNKNOWN, 30),
    String(each.landed),
    acceptanceOf(each),
    formatCost(each.cost_per_landed_usd),
    formatCost(each.build_cost_usd),
    formatCost(each.other_cost_usd),
  ]);
  return indent(table([HEADINGS.map(colors.dim), ...rows]).join("\n"));
}

/** With the count, since a share of three tasks says little. */
function acceptanceOf({ first_round_acceptance: share, first_rounds }: AgentStats): string {
  return share === null ? UNKNOWN : `${Math.round(100 * share)}% of ${first_rounds}`;
}
