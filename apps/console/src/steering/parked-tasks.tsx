import type { RunReport, TaskReport } from "@laneway/client";
import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { runLink, taskLink } from "../place.ts";
import { useMaySteer } from "../session/session.ts";
import { Button } from "../ui/button.tsx";
import { count } from "../ui/figures.tsx";
import { Excerpt } from "../ui/prose.tsx";
import { useTaskNote } from "./corrections.tsx";
import { ParkedTask, questionOf, wantOf, WANTS } from "./parked-task.tsx";

interface ParkedTasksProps {
  run: RunReport;
  tasks: TaskReport[];
  most: number;
  /** Otherwise each takes one line until it is opened. */
  startsOpen: boolean;
}

function Entry({ run, task, startsOpen }: { run: RunReport; task: TaskReport; startsOpen: boolean }): VNode {
  const maySteer = useMaySteer(run);
  const hasDraft = useTaskNote(run.id, task.id).text !== "";
  const [isOpen, setOpen] = useState(startsOpen || hasDraft);
  const want = task.reason ? wantOf(task.reason) : "retry";
  const href = taskLink(run.id, task.id);
  const toChange = (look: string): VNode => (
    <a class={`button ${look}`} href={href}>
      Read the change
    </a>
  );
  const opener =
    want === "approval" ? (
      toChange("slim")
    ) : (
      <Button look="slim" onClick={() => setOpen(true)}>
        {WANTS[want].verb}…
      </Button>
    );

  return (
    <li class="stack tight" aria-label={task.id}>
      <div class="one-line">
        <a class="clipped" href={href} title={task.title}>
          {task.title}
        </a>
        {!isOpen && <Excerpt text={questionOf(task)} />}
        {!isOpen && maySteer && opener}
      </div>
      {isOpen && <ParkedTask run={run} task={task} approval={toChange("primary")} />}
    </li>
  );
}

/** A task keeps its place for as long as it is parked, so that no other can push it from under a person's hands. */
function useSteadyChoice(parked: TaskReport[], most: number): TaskReport[] {
  const shown = useRef<string[]>([]);
  const kept = shown.current.flatMap((id) => parked.find((task) => task.id === id) ?? []);
  const added = parked.filter((task) => !kept.includes(task)).slice(0, Math.max(0, most - kept.length));
  shown.current = [...kept, ...added].map(({ id }) => id);
  return [...kept, ...added];
}

/** The first few of a run's tasks that wait for a person, ready to be dealt with. */
export function ParkedTasks({ run, tasks, most, startsOpen }: ParkedTasksProps): VNode {
  const parked = tasks.filter(({ state }) => state === "needs_human");
  const shown = useSteadyChoice(parked, most);
  return (
    <ul class="parked-tasks">
      {shown.map((task) => (
        <Entry key={task.id} run={run} task={task} startsOpen={startsOpen} />
      ))}
      {parked.length > shown.length && (
        <li class="small">
          <a href={runLink(run.id, { view: "tasks", state: "needs_human" })}>
            See all {count(parked.length)} that need you
          </a>
        </li>
      )}
    </ul>
  );
}
