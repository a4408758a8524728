import type { AttemptReport, Client, LaneReport, RunReport, TaskDetail } from "@laneway/client";
import type { ComponentChildren, VNode } from "preact";
import { useLive } from "../live/use-load.ts";
import { usePinned } from "../live/use-pinned.ts";
import { taskLink } from "../place.ts";
import { useConnection } from "../session/session.ts";
import { ActionButton } from "../steering/action-button.tsx";
import { ParkedTask } from "../steering/parked-task.tsx";
import { ReasonNotice } from "../steering/reason-notice.tsx";
import { shortHash } from "../ui/figures.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { NewerNotice } from "../ui/newer-notice.tsx";
import { Attempts } from "./attempts.tsx";
import { Brief } from "./brief.tsx";
import { ChangeCard } from "./change-card.tsx";
import { lanesOf } from "./round-story.ts";
import { TaskHeading } from "./task-heading.tsx";
import { TaskLanes } from "./task-lanes.tsx";
import { useChange } from "./use-change.ts";

interface TaskRecords {
  task: TaskDetail;
  attempts: AttemptReport[];
  lanes: LaneReport[];
}

interface TaskProps extends TaskRecords {
  run: RunReport;
  query: URLSearchParams;
}

/** In this order, the attempts and the lanes are at least as new as the task. */
async function readTask(client: Client, run: string, id: string): Promise<TaskRecords> {
  const task = await client.task(run, id);
  const { items: attempts } = await client.call("listAttempts", { run, task: id });
  return { task, attempts, lanes: await client.lanes(run, id) };
}

function Wait({
  run,
  task,
  approval,
}: Pick<TaskProps, "run" | "task"> & { approval: ComponentChildren }): VNode | null {
  if (task.state !== "needs_human") return task.reason && <ReasonNotice run={run} reason={task.reason} tone="idle" />;
  return (
    <section class="card urgent padded stack tight" aria-label="Needs you">
      <ParkedTask run={run} task={task} approval={approval} />
    </section>
  );
}

function StartedTask({ run, task, attempts, lanes, query, present }: TaskProps & { present: AttemptReport }): VNode {
  const { client } = useConnection();
  const attempt = attempts.find(({ number }) => String(number) === query.get("attempt")) ?? present;
  const asked = Number(query.get("round"));
  const round = attempt.round > 1 && Number.isInteger(asked) && asked >= 1 && asked <= attempt.round ? asked : null;

  // A diff is stored as its build ends, which may be after the commit was recorded.
  const builds = lanes.filter((lane) => lane.kind === "build" && lane.state === "ended").length;
  const toApprove = task.reason?.remedy?.type === "approve_task" ? task.reason.remedy.commit : undefined;
  const reading = usePinned(`${task.work}:${builds}`, toApprove !== undefined);
  const address = { run: run.id, task: task.id, attempt: attempt.number, round };
  const change = useChange(address, reading.version);

  /** Only the commit whose whole diff is on the page can be approved. */
  function approval(): VNode | null {
    if (round !== null || attempt !== present) {
      return (
        <a class="button primary" href={taskLink(run.id, task.id)}>
          Read the whole change
        </a>
      );
    }
    if (toApprove === undefined || reading.isOutdated || !change.isCurrent) return null;
    return (
      <ActionButton look="primary" request={() => client.approveTask(run.id, task.id, toApprove)}>
        Approve {shortHash(toApprove)}
      </ActionButton>
    );
  }

  const chosenLane = query.get("lane");
  const ownLanes = lanesOf(lanes, attempt.number, round);
  // A link from the timeline may name a lane of any attempt.
  const isNarrowed = round !== null || query.has("attempt") || (attempts.length > 1 && chosenLane === null);
  return (
    <>
      <Wait run={run} task={task} approval={approval()} />
      {reading.isOutdated && (
        <NewerNotice button="Show the new change" onShow={reading.catchUp}>
          The task has been built again since you opened this change.
        </NewerNotice>
      )}
      <Brief run={run.id} task={task} />
      {attempts.length > 1 && <Attempts attempts={attempts} shown={attempt} />}
      {task.mode !== "advise" && <ChangeCard {...{ run, task, attempt, round, lanes }} change={change.load} />}
      <TaskLanes run={run.id} lanes={isNarrowed ? ownLanes : lanes} chosen={chosenLane} />
    </>
  );
}

function Task(props: TaskProps): VNode {
  const { run, task, attempts } = props;
  // While several are built at once, none is current yet.
  const present =
    attempts.find(({ standing }) => standing === "current") ?? attempts.find(({ standing }) => standing !== "dropped");
  return (
    <>
      <TaskHeading run={run} task={task} />
      {present ? (
        <StartedTask {...props} present={present} />
      ) : (
        <>
          <Wait run={run} task={task} approval={null} />
          <Brief run={run.id} task={task} />
        </>
      )}
    </>
  );
}

export function TaskPage({ run, id, query }: { run: RunReport; id: string; query: URLSearchParams }): VNode {
  const load = useLive((client) => readTask(client, run.id, id), [id]);
  return <Loaded load={load}>{(records) => <Task run={run} query={query} {...records} />}</Loaded>;
}
