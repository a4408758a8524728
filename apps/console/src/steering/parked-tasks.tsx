import type { RunReport, TaskReport } from "@laneway/client";
import type { VNode } from "preact";
import { runLink, taskLink } from "../place.ts";
import { count } from "../ui/figures.tsx";
import { ParkedTask } from "./parked-task.tsx";

const SHOWN = 3;

/** The first few of a run's tasks that wait for a person, ready to be dealt with. */
export function ParkedTasks({ run, tasks }: { run: RunReport; tasks: TaskReport[] }): VNode {
  const parked = tasks.filter(({ state }) => state === "needs_human");
  return (
    <ul class="parked-tasks divided">
      {parked.slice(0, SHOWN).map((task) => (
        <li key={task.id} class="stack tight" aria-label={task.id}>
          <p>
            <a href={taskLink(run.id, task.id)}>
              <strong>{task.title}</strong>
            </a>{" "}
            <code class="quiet">{task.id}</code>
          </p>
          <ParkedTask
            run={run}
            task={task}
            approval={
              <a class="button primary" href={taskLink(run.id, task.id)}>
                Read the change
              </a>
            }
          />
        </li>
      ))}
      {parked.length > SHOWN && (
        <li>
          <a href={runLink(run.id, { view: "tasks", state: "needs_human" })}>
            See all {count(parked.length)} that need you
          </a>
        </li>
      )}
    </ul>
  );
}
