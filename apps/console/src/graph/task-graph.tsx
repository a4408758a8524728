import type { RunReport, TaskReport } from "@laneway/client";
import { isFinished } from "@laneway/domain";
import type { CSSProperties, VNode } from "preact";
import { useMemo } from "preact/hooks";
import { runLink, taskLink } from "../place.ts";
import { Card } from "../ui/card.tsx";
import { Empty } from "../ui/empty.tsx";
import { count } from "../ui/figures.tsx";
import { Icon } from "../ui/icon.tsx";
import { taskStatus } from "../ui/status.tsx";
import { withoutTerminalCodes } from "../ui/visible-text.ts";
import { Canvas } from "./canvas.tsx";
import { edgesAmong, inFocus, type Edge } from "./focus.ts";
import { layOut, NODE } from "./layout.ts";

/** A layout stacks unconnected tasks in one column, so more than this many go in a grid of their own. */
const MOST_LONERS = 2;

interface TasksProps {
  run: RunReport;
  tasks: TaskReport[];
}

function TaskNode({ run, task, style }: { run: RunReport; task: TaskReport; style?: CSSProperties }): VNode {
  const { label, tone, icon } = taskStatus(run, task);
  return (
    <a
      class="node"
      data-tone={tone}
      style={style}
      href={taskLink(run.id, task.id)}
      title={withoutTerminalCodes([task.title, task.reason?.message].filter(Boolean).join("\n"))}
    >
      <span class="head">
        <strong class="clipped">{task.id}</strong>
        <span class="state">
          <Icon name={icon} />
          {label}
          {task.round > 1 && `, round ${task.round}`}
        </span>
      </span>
      {task.title !== task.id && <span class="clipped quiet small">{task.title}</span>}
    </a>
  );
}

function Drawing({ run, tasks, edges }: TasksProps & { edges: Edge[] }): VNode {
  const ids = tasks.map(({ id }) => id);
  // States change all the time and the shape seldom, so nodes stay where they are.
  const { width, height, corners, curves } = useMemo(() => layOut(ids, edges), [JSON.stringify([ids, edges])]);
  const done = new Set(tasks.filter(({ state }) => state === "done").map(({ id }) => id));

  return (
    <Canvas width={width} height={height}>
      <svg width={width} height={height} aria-hidden="true">
        {curves.map(({ from, path }) => (
          <path d={path} class={done.has(from) ? "met" : "open"} />
        ))}
      </svg>
      {tasks.map((task) => {
        const { x = 0, y = 0 } = corners.get(task.id) ?? {};
        const style = { left: `${x}px`, top: `${y}px`, width: `${NODE.width}px`, height: `${NODE.height}px` };
        return <TaskNode key={task.id} run={run} task={task} style={style} />;
      })}
    </Canvas>
  );
}

export function TaskGraph({ run, tasks }: TasksProps): VNode {
  const shown = useMemo(() => inFocus(tasks), [tasks]);
  const edges = edgesAmong(shown);
  const connected = new Set(edges.flatMap(({ from, to }) => [from, to]));
  const loners = shown.filter(({ id }) => !connected.has(id));
  const hasGrid = edges.length === 0 || loners.length > MOST_LONERS;
  const tools = shown.length < tasks.length && (
    <span class="quiet small">
      {count(shown.length)} of {count(tasks.length)} tasks, the busy ones first.{" "}
      <a href={runLink(run.id, { view: "tasks" })}>See all</a>
    </span>
  );

  return (
    <Card title="Task graph" tools={tools}>
      {tasks.length === 0 && (
        <Empty title="No tasks">
          {!isFinished(run.state) && "They appear here once the plan agent has written them."}
        </Empty>
      )}
      {edges.length > 0 && (
        <Drawing run={run} tasks={hasGrid ? shown.filter(({ id }) => connected.has(id)) : shown} edges={edges} />
      )}
      {hasGrid && loners.length > 0 && (
        <div class="loners">
          {loners.map((task) => (
            <TaskNode key={task.id} run={run} task={task} />
          ))}
        </div>
      )}
    </Card>
  );
}
