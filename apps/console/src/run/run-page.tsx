import type { RunReport, TaskReport } from "@laneway/client";
import { isFinished } from "@laneway/domain";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { ChangesView } from "../changes/changes-view.tsx";
import { MOST_NODES } from "../graph/focus.ts";
import { TaskGraph } from "../graph/task-graph.tsx";
import { useTasks } from "../live/use-lists.ts";
import { runLink } from "../place.ts";
import { PlanView } from "../plan/plan-view.tsx";
import { ParkedTasks } from "../steering/parked-tasks.tsx";
import { ReasonNotice } from "../steering/reason-notice.tsx";
import { RunControls } from "../steering/run-controls.tsx";
import { Timeline } from "../timeline/timeline.tsx";
import { Moment, repoName } from "../ui/figures.tsx";
import { ForgeLink } from "../ui/forge-link.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Details, PageHeading } from "../ui/page-heading.tsx";
import { inWords, runStatus } from "../ui/status.tsx";
import { Tabs } from "../ui/tabs.tsx";
import { Chain } from "./chain.tsx";
import { PullRequests } from "./pull-requests.tsx";
import { RunFigures } from "./run-figures.tsx";
import { TaskTable } from "./task-table.tsx";
import { ALL_RUNS } from "./trail.ts";
import { Warnings } from "./warnings.tsx";

const VIEWS = ["overview", "changes", "tasks", "plan"] as const;
type View = (typeof VIEWS)[number];

const PARKED_SHOWN = 5;
/** So few leave room for the rest of the page with their fields open. */
const PARKED_OPENED = 2;

const hasLanded = ({ counts }: RunReport): boolean => (counts?.landed ?? 0) > 0;

function useView(run: RunReport, asked: string | null): View {
  // A run that ends while a person watches it stays as they had it.
  const [wasOver] = useState(isFinished(run.state));
  const view = VIEWS.find((each) => each === asked);
  if (view) return view;
  if (run.state === "proposed") return "plan";
  if (wasOver && hasLanded(run)) return "changes";
  return run.progress.total > MOST_NODES ? "tasks" : "overview";
}

/** Parked tasks, pull requests and a plan that is open for approval, are shown with their own buttons. */
function RunReason({ run, view }: { run: RunReport; view: View }): VNode | null {
  const { reason, state } = run;
  if (reason === null || reason.code === "tasks.parked" || reason.code === "pull_request.open") return null;
  const isApproval = reason.code === "approval.required";
  if (isApproval && view === "plan") return null;
  return <ReasonNotice run={run} reason={reason} tone={state === "needs_human" || isApproval ? "attention" : "idle"} />;
}

function Overview({ run, tasks }: { run: RunReport; tasks: TaskReport[] }): VNode {
  return (
    <>
      <TaskGraph run={run} tasks={tasks} />
      {!isFinished(run.state) && <Chain run={run} />}
      <Timeline run={run} tasks={tasks} />
    </>
  );
}

export function RunPage({ run, query }: { run: RunReport; query: URLSearchParams }): VNode {
  const load = useTasks(run.id);
  const parked = load.state === "loaded" ? load.value.filter(({ state }) => state === "needs_human") : [];
  const view = useView(run, query.get("view"));
  const tabs = VIEWS.filter((each) => each !== "changes" || hasLanded(run) || each === view).map((each) => ({
    label: inWords(each),
    href: runLink(run.id, { view: each }),
    isCurrent: each === view,
  }));
  const detail = (
    <Details>
      <span title={run.repo}>
        {repoName(run.repo)} → <code>{run.target}</code>
      </span>
      {run.submitted_by}
      <Moment at={run.created_at} />
      {run.pull_request !== null && <ForgeLink url={run.pull_request}>Pull request</ForgeLink>}
    </Details>
  );

  return (
    <>
      <PageHeading title={run.title ?? run.id} status={runStatus(run)} trail={[ALL_RUNS]} detail={detail}>
        <RunControls run={run} />
      </PageHeading>
      <RunFigures run={run} />
      <RunReason run={run} view={view} />
      {!isFinished(run.state) && parked.length > 0 && (
        <section class="card urgent" aria-label="Needs you">
          <ParkedTasks run={run} tasks={parked} most={PARKED_SHOWN} startsOpen={parked.length <= PARKED_OPENED} />
        </section>
      )}
      {load.state === "loaded" && <PullRequests run={run} tasks={load.value} />}
      <Warnings run={run} />
      <Tabs name="Views of the run" look="lined" tabs={tabs} />
      {view === "plan" && <PlanView run={run} isEditing={query.has("edit")} />}
      {view === "changes" && <ChangesView run={run} />}
      {view === "tasks" && (
        <Loaded load={load}>{(tasks) => <TaskTable run={run} tasks={tasks} query={query} />}</Loaded>
      )}
      {view === "overview" && <Loaded load={load}>{(tasks) => <Overview run={run} tasks={tasks} />}</Loaded>}
    </>
  );
}
