import type { RunReport, TaskDetail } from "@laneway/client";
import type { VNode } from "preact";
import { trailThrough } from "../run/trail.ts";
import { TaskControls } from "../steering/task-controls.tsx";
import { Cost, Elapsed, shortHash } from "../ui/figures.tsx";
import { ForgeLink } from "../ui/forge-link.tsx";
import { Details, PageHeading } from "../ui/page-heading.tsx";
import { taskStatus } from "../ui/status.tsx";

export function TaskHeading({ run, task }: { run: RunReport; task: TaskDetail }): VNode {
  const { id, started_at, ended_at, cost_usd, commit } = task;
  const detail = (
    <Details>
      {task.title !== id && <code>{id}</code>}
      {started_at !== null && <Elapsed from={started_at} to={ended_at} />}
      {cost_usd !== null && <Cost usd={cost_usd} />}
      {commit !== null && (
        <>
          landed as <code title={commit}>{shortHash(commit)}</code>
        </>
      )}
      {task.pull_request !== null && <ForgeLink url={task.pull_request}>Pull request</ForgeLink>}
    </Details>
  );
  return (
    <PageHeading title={task.title} status={taskStatus(run, task)} trail={trailThrough(run)} detail={detail}>
      <TaskControls run={run} task={task} />
    </PageHeading>
  );
}
