import type { RunReport, TaskReport } from "@laneway/client";
import { taskStateSchema } from "@laneway/domain";
import type { VNode } from "preact";
import { amendPlace, linkHere, taskLink } from "../place.ts";
import { Empty } from "../ui/empty.tsx";
import { Cost, count, Elapsed } from "../ui/figures.tsx";
import { paged, Pager } from "../ui/pager.tsx";
import { Excerpt } from "../ui/prose.tsx";
import { Badge, inWords, isStopped, STATUSES, taskStatus } from "../ui/status.tsx";
import { Tabs, type Tab } from "../ui/tabs.tsx";

const ROWS_PER_PAGE = 50;

/** A skipped task's state is `done`, and a stopped one's is `building` or the like, but nobody looks for them there. */
const GROUPS = [...taskStateSchema.options, "stopped", "skipped"] as const;
type Group = (typeof GROUPS)[number];

function groupOf(run: RunReport, task: TaskReport): Group {
  if (isStopped(run, task)) return "stopped";
  return task.outcome === "skipped" ? task.outcome : task.state;
}

function labelOf(group: Group): string {
  return group === "skipped" || group === "stopped" ? inWords(group) : STATUSES[group].label;
}

function stateFilters(run: RunReport, tasks: TaskReport[], chosen: string | undefined): Tab[] {
  return [undefined, ...GROUPS].flatMap((state) => {
    const size = state === undefined ? tasks.length : tasks.filter((task) => groupOf(run, task) === state).length;
    if (state !== undefined && size === 0 && state !== chosen) return [];
    const label = (
      <>
        {state === undefined ? "All" : labelOf(state)} <span class="quiet">{count(size)}</span>
      </>
    );
    return [{ label, href: linkHere({ state, page: undefined }), isCurrent: state === chosen }];
  });
}

function Row({ run, task }: { run: RunReport; task: TaskReport }): VNode {
  const remark = task.reason?.message ?? task.summary ?? "";
  return (
    <tr>
      <th scope="row">
        <a class="clipped wraps-on-phone" href={taskLink(run.id, task.id)} title={task.title}>
          {task.title}
        </a>
        <code class="clipped quiet">{task.id}</code>
      </th>
      <td>
        <Badge status={taskStatus(run, task)} />
      </td>
      <td class="roomy">
        <Excerpt text={remark} />
      </td>
      <td class="roomy number">{task.round}</td>
      <td class="roomy number">
        <Elapsed from={task.started_at} to={task.ended_at} />
      </td>
      <td class="number">
        <Cost usd={task.cost_usd} />
      </td>
    </tr>
  );
}

export function TaskTable({
  run,
  tasks,
  query,
}: {
  run: RunReport;
  tasks: TaskReport[];
  query: URLSearchParams;
}): VNode {
  const search = query.get("q") ?? "";
  const state = query.get("state") ?? undefined;
  const wanted = search.trim().toLowerCase();
  const found = tasks.filter(({ id, title }) => `${id} ${title}`.toLowerCase().includes(wanted));
  const page = paged(
    found.filter((task) => state === undefined || groupOf(run, task) === state),
    ROWS_PER_PAGE,
  );

  return (
    <section class="card" aria-label="Tasks">
      <header class="row spread">
        <Tabs name="States" look="pills" tabs={stateFilters(run, found, state)} />
        <input
          type="search"
          aria-label="Find a task"
          placeholder="Find a task"
          value={search}
          onInput={(event) => amendPlace({ q: event.currentTarget.value, page: undefined })}
        />
      </header>
      {page.items.length === 0 ? (
        <Empty title={tasks.length === 0 ? "No tasks yet" : "No task matches"} />
      ) : (
        <table class="data-table">
          <thead>
            <tr>
              <th scope="col">Task</th>
              <th scope="col" class="state">
                State
              </th>
              <th scope="col" class="roomy">
                Latest
              </th>
              <th scope="col" class="roomy number">
                Round
              </th>
              <th scope="col" class="roomy number">
                Time
              </th>
              <th scope="col" class="number">
                Cost
              </th>
            </tr>
          </thead>
          <tbody>
            {page.items.map((task) => (
              <Row key={task.id} run={run} task={task} />
            ))}
          </tbody>
        </table>
      )}
      <Pager of={page} />
    </section>
  );
}
