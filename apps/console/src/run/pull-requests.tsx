import type { RunReport, TaskReport } from "@laneway/client";
import { isFinished } from "@laneway/domain";
import type { VNode } from "preact";
import { taskLink } from "../place.ts";
import { Card } from "../ui/card.tsx";
import { ForgeLink } from "../ui/forge-link.tsx";
import { Prose } from "../ui/prose.tsx";
import { Badge, taskStatus } from "../ui/status.tsx";

/** For a run with a pull request for each task: those that have yet to be merged, and what each waits for. */
export function PullRequests({ run, tasks }: { run: RunReport; tasks: TaskReport[] }): VNode | null {
  const open = tasks.filter(({ pull_request, state }) => pull_request !== null && !isFinished(state));
  if (open.length === 0) return null;
  return (
    <Card title="Pull requests">
      <ul class="pull-requests divided">
        {open.map((task) => (
          <li key={task.id} class="entry row spread">
            <div>
              <span class="row">
                <a href={taskLink(run.id, task.id)}>{task.title}</a>
                <Badge status={taskStatus(run, task)} />
              </span>
              {task.reason && <Prose text={task.reason.message} look="quiet bounded" />}
            </div>
            <ForgeLink url={task.pull_request} look="button slim">
              Open on the forge
            </ForgeLink>
          </li>
        ))}
      </ul>
    </Card>
  );
}
