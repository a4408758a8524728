import { agentAndModel } from "@laneway/domain";
import { z } from "zod";
import { runsQuerySchema } from "./queries.ts";

export const STATS_DAYS = 30;

export const statsQuerySchema = runsQuerySchema.pick({ repo: true, before: true }).extend({
  since: runsQuerySchema.shape.since.describe(
    `Runs submitted at or after this date (UTC) or time. Default: ${STATS_DAYS} days before the end.`,
  ),
});
export type StatsQuery = z.output<typeof statsQuerySchema>;

/** What is unknown is null, never 0. */
const figuresSchema = z.object({
  landed: z.number().describe("Tasks that have landed. An agent's are those on which it was the last builder."),
  first_rounds: z.number().describe("How often a builder's first work at a task has been judged."),
  first_rounds_accepted: z.number(),
  first_round_acceptance: z.number().nullable().describe("From 0 to 1."),
  build_cost_usd: z.number().nullable().describe("Of all building, whether or not it has landed."),
  other_cost_usd: z.number().nullable().describe("Of reviewing, planning and the other roles."),
  cost_per_landed_usd: z
    .number()
    .nullable()
    .describe("An agent's is that of its building. A repository's is that of all roles."),
});

const agentStatsSchema = figuresSchema.extend({ agent: z.string(), model: z.string().nullable() });
export type AgentStats = z.infer<typeof agentStatsSchema>;

const flakyCheckSchema = z.object({ run: z.string(), times: z.number(), last_seen_at: z.iso.datetime() });
export type FlakyCheck = z.infer<typeof flakyCheckSchema>;

export const statsSchema = z.object({
  since: z.iso.datetime(),
  before: z.iso.datetime(),
  agents: z.array(agentStatsSchema).describe("Over all of the repositories, the busiest first."),
  repos: z.array(
    figuresSchema.extend({
      repo: z.string(),
      agents: z.array(agentStatsSchema),
      flaky_checks: z.array(flakyCheckSchema),
    }),
  ),
});
export type Stats = z.infer<typeof statsSchema>;

/** What one agent has done in one repository. `agent` is null for tasks that a person or git has made. */
export interface Contribution {
  repo: string;
  agent: string | null;
  landed: number;
  firstRounds: number;
  firstRoundsAccepted: number;
  buildCost: number | null;
  otherCost: number | null;
}

export function describeStats(
  period: { since: Date; before: Date },
  contributions: readonly Contribution[],
  flakyChecks: readonly (FlakyCheck & { repo: string })[],
): Stats {
  const repos = [...new Set(contributions.map(({ repo }) => repo))].toSorted().map((repo) => {
    const own = contributions.filter((each) => each.repo === repo);
    const flaky = flakyChecks.filter((each) => each.repo === repo).map((each) => flakyCheckSchema.parse(each));
    const allCosts = own.flatMap(({ buildCost, otherCost }) => [buildCost, otherCost]);
    return { repo, ...figuresOf(own, allCosts), agents: byAgent(own), flaky_checks: flaky };
  });
  return {
    since: period.since.toISOString(),
    before: period.before.toISOString(),
    agents: byAgent(contributions),
    repos,
  };
}

function byAgent(contributions: readonly Contribution[]): AgentStats[] {
  const names = [...new Set(contributions.flatMap(({ agent }) => agent ?? []))].toSorted();
  const agents = names.map((name) => {
    const own = contributions.filter(({ agent }) => agent === name);
    return {
      ...agentAndModel(name),
      ...figuresOf(
        own,
        own.map(({ buildCost }) => buildCost),
      ),
    };
  });
  return agents.toSorted((a, b) => b.landed - a.landed || b.first_rounds - a.first_rounds);
}

/** `costs` are those that are spread over the landed tasks. */
function figuresOf(parts: readonly Contribution[], costs: readonly (number | null)[]): z.infer<typeof figuresSchema> {
  const total = (of: (part: Contribution) => number | null): number | null => sum(parts.map(of));
  const landed = total((part) => part.landed) ?? 0;
  const firstRounds = total((part) => part.firstRounds) ?? 0;
  const accepted = total((part) => part.firstRoundsAccepted) ?? 0;
  return {
    landed,
    first_rounds: firstRounds,
    first_rounds_accepted: accepted,
    first_round_acceptance: share(accepted, firstRounds),
    build_cost_usd: total((part) => part.buildCost),
    other_cost_usd: total((part) => part.otherCost),
    cost_per_landed_usd: share(sum(costs), landed),
  };
}

/** To a billionth, as every cost is, so that 0.1 and 0.2 make 0.3. */
function rounded(value: number): number {
  return Number(value.toFixed(9));
}

function sum(values: readonly (number | null)[]): number | null {
  const known = values.filter((value) => value !== null);
  return known.length === 0 ? null : rounded(known.reduce((total, value) => total + value));
}

function share(total: number | null, count: number): number | null {
  return total === null || count === 0 ? null : rounded(total / count);
}
