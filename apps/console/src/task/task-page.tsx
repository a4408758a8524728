import type { LaneReport, RunReport, TaskDetail } from "@laneway/client";
import { isFinished } from "@laneway/domain";
import type { VNode } from "preact";
import { useLive, useLoad } from "../live/use-load.ts";
import { taskLink } from "../place.ts";
import { trailThrough } from "../run/trail.ts";
import { useConnection, useMaySteer } from "../session/session.ts";
import { ActionButton } from "../steering/action-button.tsx";
import { ParkedTask } from "../steering/parked-task.tsx";
import { SkipButton } from "../steering/skip-button.tsx";
import { Cost, Elapsed, shortHash } from "../ui/figures.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { PageHeading } from "../ui/page-heading.tsx";
import { ReasonNotice } from "../ui/reason-notice.tsx";
import { taskStatus } from "../ui/status.tsx";
import { Brief } from "./brief.tsx";
import { Rounds } from "./rounds.tsx";
import { TaskLanes } from "./task-lanes.tsx";

interface TaskProps {
  run: RunReport;
  task: TaskDetail;
  lanes: LaneReport[];
  query: URLSearchParams;
}

function Detail({ task }: Pick<TaskProps, "task">): VNode {
  return (
    <>
      <code>{task.id}</code>
      {task.started_at !== null && (
        <>
          {" "}
          · <Elapsed from={task.started_at} to={task.ended_at} />
        </>
      )}
      {task.cost_usd !== null && (
        <>
          {" "}
          · <Cost usd={task.cost_usd} />
        </>
      )}
      {task.commit !== null && (
        <>
          {" "}
          · landed as <code title={task.commit}>{shortHash(task.commit)}</code>
        </>
      )}
    </>
  );
}

function Task({ run, task, lanes, query }: TaskProps): VNode {
  const { client } = useConnection();
  const maySteer = useMaySteer(run);
  const { id, state, reason, work } = task;
  const asked = Number(query.get("round"));
  const round = Number.isInteger(asked) && asked >= 1 && asked < task.round ? asked : task.round;
  // A diff is stored as its build ends, which may be after the commit was recorded.
  const builds = lanes.filter((lane) => lane.kind === "build" && lane.state === "ended").length;
  const diff = useLoad(() => client.diff(run.id, id, round), [round, round === task.round && `${work}:${builds}`]);

  // Only the commit whose diff is on the page can be approved.
  const approval =
    round < task.round ? (
      <a class="button primary" href={taskLink(run.id, id)}>
        Read the latest round
      </a>
    ) : (
      diff.state === "loaded" &&
      work !== null && (
        <ActionButton isPrimary request={() => client.approveTask(run.id, id, work)}>
          Approve {shortHash(work)}
        </ActionButton>
      )
    );

  return (
    <>
      <PageHeading
        title={task.title}
        status={taskStatus(task)}
        trail={trailThrough(run)}
        detail={<Detail task={task} />}
      >
        {maySteer && !isFinished(state) && state !== "needs_human" && <SkipButton run={run} task={task} />}
      </PageHeading>
      {state === "needs_human" ? (
        <section class="card urgent padded stack tight" aria-label="Needs you">
          <ParkedTask run={run} task={task} approval={approval} />
        </section>
      ) : (
        reason && <ReasonNotice reason={reason} tone="idle" />
      )}
      <Brief run={run.id} task={task} />
      {task.started_at !== null && <Rounds task={task} round={round} diff={diff} />}
      <TaskLanes run={run.id} lanes={lanes} chosen={query.get("lane")} />
    </>
  );
}

export function TaskPage({ run, id, query }: { run: RunReport; id: string; query: URLSearchParams }): VNode {
  const { client } = useConnection();
  // In this order, the lanes are at least as new as the task.
  const load = useLive(
    async () => ({ task: await client.task(run.id, id), lanes: await client.lanes(run.id, id) }),
    [id],
  );
  return <Loaded load={load}>{(loaded) => <Task run={run} query={query} {...loaded} />}</Loaded>;
}
