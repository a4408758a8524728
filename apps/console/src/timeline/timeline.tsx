import type { LaneReport, RunReport, TaskReport } from "@laneway/client";
import { formatDuration, History, stationSchema, type Span } from "@laneway/domain";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { useLanes } from "../live/use-lists.ts";
import { useLoad } from "../live/use-load.ts";
import { useNow } from "../live/use-now.ts";
import { useStream } from "../live/use-stream.ts";
import { useConnection } from "../session/session.ts";
import { Card } from "../ui/card.tsx";
import { Empty } from "../ui/empty.tsx";
import { Loaded, Problem } from "../ui/loaded.tsx";
import { paged, Pager } from "../ui/pager.tsx";
import { inWords } from "../ui/status.tsx";
import { collisionsIn } from "./collisions.ts";
import { extentOf, parallelism, placed, ticksOf } from "./scale.ts";
import { runningSpan, TimelineRow, Track } from "./track.tsx";
import { waitForWorker, waitsOf, type Evidence } from "./waits.ts";

const ROWS_PER_PAGE = 50;
const SLICES = 400;

interface TimelineProps {
  run: RunReport;
  tasks: TaskReport[];
}

function Legend(): VNode {
  return (
    <ul class="legend row quiet small">
      {stationSchema.options.map((station) => (
        <li data-tone={station}>{inWords(station)}</li>
      ))}
      <li data-tone="bad">Failed or sent back</li>
      <li data-tone="attention">Needs a person</li>
      <li data-tone="idle" class="waiting">
        Waiting
      </li>
    </ul>
  );
}

function Parallelism({ running, extent }: { running: Span[]; extent: Span }): VNode {
  const levels = useMemo(() => parallelism(running, extent, SLICES), [running, extent.to]);
  const peak = Math.max(...levels);
  const outline = levels.map((level, slice) => `V${peak - level}H${slice + 1}`).join("");
  return (
    <TimelineRow name={<span class="quiet">Lanes at once</span>} note={`Up to ${peak}`}>
      <svg class="parallelism" viewBox={`0 0 ${SLICES} ${peak || 1}`} preserveAspectRatio="none" aria-hidden="true">
        <path d={`M0,${peak}${outline}V${peak}`} />
      </svg>
    </TimelineRow>
  );
}

/** A landing appears under each task of its batch, and a lane of the whole run under null. */
function byTask(lanes: LaneReport[]): Map<string | null, LaneReport[]> {
  const groups = new Map<string | null, LaneReport[]>();
  for (const lane of lanes) {
    for (const task of lane.tasks.length > 0 ? lane.tasks : [null])
      groups.set(task, [...(groups.get(task) ?? []), lane]);
  }
  return groups;
}

/** `evidence` is null until enough of it has been read. */
function Chart({
  run,
  tasks,
  lanes,
  evidence,
}: TimelineProps & { lanes: LaneReport[]; evidence: Evidence | null }): VNode {
  const now = useNow(run.ended_at === null);
  const groups = useMemo(() => byTask(lanes), [lanes]);
  const running = useMemo(() => lanes.filter((lane) => lane.claimed_at !== null).map(runningSpan), [lanes]);
  const extent = extentOf(lanes, now);
  const page = paged(tasks, ROWS_PER_PAGE);
  const common = { run: run.id, extent, now };
  const runLanes = groups.get(null) ?? [];

  return (
    <>
      <ol class="timeline">
        <Parallelism running={running} extent={extent} />
        <TimelineRow name="" note={evidence ? <strong>Waited for</strong> : "Reading what each waited for…"}>
          {ticksOf(extent).map((ms) => (
            <span class="tick quiet" style={placed({ from: extent.from + ms, to: Infinity }, extent)}>
              {ms === 0 ? "0" : formatDuration(ms)}
            </span>
          ))}
        </TimelineRow>
        <Track {...common} task={null} lanes={runLanes} waits={runLanes.map(waitForWorker)} />
        {page.items.map((task) => {
          const own = groups.get(task.id) ?? [];
          return (
            <Track
              key={task.id}
              {...common}
              task={task.id}
              lanes={own}
              waits={evidence ? waitsOf(task, own, evidence) : []}
            />
          );
        })}
      </ol>
      <Pager of={page} />
    </>
  );
}

export function Timeline({ run, tasks }: TimelineProps): VNode {
  const { client } = useConnection();
  const load = useLanes(run.id);
  const scopes = useLoad(async (reader) => collisionsIn((await reader.plan(run.id)).plan), [run.digest]);
  const { history, eventsAtStart } = useMemo(() => ({ history: new History(), eventsAtStart: run.last_event }), []);
  const error = useStream(async (options, changed) => {
    for await (const event of client.events(run.id, history.lastEvent, options)) {
      history.add(event);
      if (event.id >= eventsAtStart) changed();
    }
  }, []);
  const evidence =
    scopes.state === "loaded" && history.lastEvent >= eventsAtStart ? { history, collide: scopes.value } : null;

  return (
    <Card title="Timeline" tools={<Legend />}>
      <Problem error={scopes.state === "failed" ? scopes.error : error} />
      <Loaded load={load}>
        {(lanes) =>
          lanes.length === 0 ? (
            <Empty title="No lane has opened" />
          ) : (
            <Chart run={run} tasks={tasks} lanes={lanes} evidence={evidence} />
          )
        }
      </Loaded>
    </Card>
  );
}
