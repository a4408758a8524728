import { STATS_DAYS } from "@laneway/api";
import type { Stats } from "@laneway/client";
import type { VNode } from "preact";
import { useLoad } from "../live/use-load.ts";
import { linkTo } from "../place.ts";
import { Card } from "../ui/card.tsx";
import { Empty } from "../ui/empty.tsx";
import { Cost, count, counted, Moment, repoName, UNKNOWN } from "../ui/figures.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { PageHeading } from "../ui/page-heading.tsx";
import { Tabs } from "../ui/tabs.tsx";
import { Budgets } from "./budgets.tsx";

const PERIODS_IN_DAYS = [1, 7, STATS_DAYS, 90];
const DAY_MS = 24 * 60 * 60 * 1000;

type Agent = Stats["agents"][number];

/** With the count, since a share of three tasks says little. */
function acceptanceOf({ first_round_acceptance: share, first_rounds }: Agent): string {
  return share === null ? UNKNOWN : `${Math.round(100 * share)}% of ${count(first_rounds)}`;
}

function AgentTable({ agents }: { agents: Agent[] }): VNode {
  return (
    <table class="data-table">
      <thead>
        <tr>
          <th scope="col">Agent</th>
          <th scope="col" class="number">
            Landed
          </th>
          <th scope="col" class="number" title="How often its first work at a task was accepted">
            First round
          </th>
          <th scope="col" class="number" title="All that its building has cost, over the tasks that it landed">
            Per landed
          </th>
          <th scope="col" class="number roomy">
            Building
          </th>
          <th scope="col" class="number roomy">
            Other roles
          </th>
        </tr>
      </thead>
      <tbody>
        {agents.map((each) => (
          <tr>
            <th scope="row">
              <span class="clipped wraps-on-phone" title={each.agent}>
                <strong>{each.agent}</strong> <span class="quiet">{each.model}</span>
              </span>
            </th>
            <td class="number">{count(each.landed)}</td>
            <td class="number">{acceptanceOf(each)}</td>
            <td class="number">
              <Cost usd={each.cost_per_landed_usd} />
            </td>
            <td class="number roomy">
              <Cost usd={each.build_cost_usd} />
            </td>
            <td class="number roomy">
              <Cost usd={each.other_cost_usd} />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Repository({ repo, landed, cost_per_landed_usd, agents, flaky_checks }: Stats["repos"][number]): VNode {
  const summary = (
    <span class="quiet small" title={repo}>
      {counted(landed, "task")} landed
      {cost_per_landed_usd !== null && (
        <>
          , at <Cost usd={cost_per_landed_usd} /> each with reviews and planning
        </>
      )}
    </span>
  );
  return (
    <Card title={repoName(repo)} tools={summary}>
      <div class="divided">
        <AgentTable agents={agents} />
        {flaky_checks.map(({ run, times, last_seen_at }) => (
          <p class="entry">
            <code>{run}</code>{" "}
            <span class="quiet">
              was flaky {times === 1 ? "once, on" : `${count(times)} times, last on`} <Moment at={last_seen_at} />
            </span>
          </p>
        ))}
      </div>
    </Card>
  );
}

function Figures({ agents, repos }: Stats): VNode {
  if (repos.length === 0) return <Empty title="No agent has worked on a run of this period" />;
  return (
    <>
      {repos.length > 1 && (
        <Card title="All repositories">
          <AgentTable agents={agents} />
        </Card>
      )}
      {repos.map((repo) => (
        <Repository key={repo.repo} {...repo} />
      ))}
      {agents.length > 1 && (
        <p class="quiet small">
          Compare agents with care: a later one in a ladder gets only the tasks that an earlier one has failed.
        </p>
      )}
    </>
  );
}

export function StatsPage({ query }: { query: URLSearchParams }): VNode {
  const days = PERIODS_IN_DAYS.find((period) => String(period) === query.get("days")) ?? STATS_DAYS;
  const load = useLoad((client) => client.stats({ since: new Date(Date.now() - days * DAY_MS).toISOString() }), [days]);
  const tabs = PERIODS_IN_DAYS.map((period) => ({
    label: counted(period, "day"),
    href: linkTo(["stats"], { days: period }),
    isCurrent: period === days,
  }));
  return (
    <>
      <PageHeading title="Statistics" detail="What each agent has landed, and what that has cost.">
        <Tabs name="Period" look="pills" tabs={tabs} />
      </PageHeading>
      <Budgets />
      <Loaded load={load}>{(stats) => <Figures {...stats} />}</Loaded>
    </>
  );
}
