import type { RunReport } from "@laneway/client";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { taskReader } from "../live/list-readers.ts";
import { useLive } from "../live/use-load.ts";
import { runLink } from "../place.ts";
import { useConnection } from "../session/session.ts";
import { ParkedTasks } from "../steering/parked-tasks.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { RunRow } from "./run-row.tsx";

/** Showing a run's questions means reading its tasks, so only this many runs show theirs in place. */
const RUNS_OPENED = 5;

function Questions({ run }: { run: RunReport }): VNode {
  const { client } = useConnection();
  const load = useLive(
    useMemo(() => taskReader(client, run.id), []),
    [],
  );
  return <Loaded load={load}>{(tasks) => <ParkedTasks run={run} tasks={tasks} />}</Loaded>;
}

/** A run that needs a person, with what it asks. `rank` is its place among such runs. */
export function WaitingRun({ run, rank }: { run: RunReport; rank: number }): VNode {
  const showsQuestions = run.progress.needs_human > 0 && rank < RUNS_OPENED;
  const { reason } = run;
  return (
    <article class="card urgent" aria-label={run.title ?? run.id}>
      <RunRow run={run} />
      {reason && !(showsQuestions && reason.code === "tasks.parked") && (
        <div class="waiting-reason row spread">
          <p class="prose">{reason.message}</p>
          <a class="button primary" href={runLink(run.id)}>
            {reason.code === "approval.required" ? "Read the plan" : "Open the run"}
          </a>
        </div>
      )}
      {showsQuestions && <Questions run={run} />}
    </article>
  );
}
