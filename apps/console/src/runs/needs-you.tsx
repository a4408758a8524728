import type { RunReport } from "@laneway/client";
import type { VNode } from "preact";
import { useTasks } from "../live/use-lists.ts";
import { runLink } from "../place.ts";
import { ParkedTasks } from "../steering/parked-tasks.tsx";
import { Remedy } from "../steering/remedy.tsx";
import { Cost, counted, repoName } from "../ui/figures.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { progressInWords } from "../ui/progress.tsx";
import { Excerpt } from "../ui/prose.tsx";
import { hasOwnNeed, needsOf } from "./read-runs.ts";

/** As many lines as a laptop's first screen has room for. The runs share them, so that none hides another. */
const LINES = 15;
/** So few fit on that screen with their fields. */
const MOST_OPENED = 2;

interface WaitingRunProps {
  run: RunReport;
  /** How many of its tasks there is room for. With none, it takes one line. */
  most: number;
  startsOpen: boolean;
}

function Questions({ run, ...rest }: WaitingRunProps): VNode {
  return <Loaded load={useTasks(run.id)}>{(tasks) => <ParkedTasks run={run} tasks={tasks} {...rest} />}</Loaded>;
}

function WaitingRun(props: WaitingRunProps): VNode {
  const { run, most } = props;
  const parked = run.progress.needs_human;
  const reason = hasOwnNeed(run) ? run.reason : null;
  const title = run.title ?? run.id;
  return (
    <article class="waiting-run" aria-label={title}>
      <header class="one-line">
        <a class="clipped" href={runLink(run.id)} title={title}>
          {title}
        </a>
        <span class="clipped quiet small">
          {repoName(run.repo)} · {progressInWords(run)}
        </span>
        {parked > 0 && most === 0 && <span class="small">{counted(parked, "task")}</span>}
        <strong>
          <Cost usd={run.cost_usd} />
        </strong>
      </header>
      {reason && (
        <div class="one-line own-reason">
          <Excerpt text={reason.message} />
          <Remedy run={run} reason={reason} />
        </div>
      )}
      {parked > 0 && most > 0 && <Questions {...props} />}
    </article>
  );
}

/** The most tasks that each run may show. One that has more takes a further line to say so. */
function shareOfLines(runs: RunReport[]): number {
  const linesOf = (run: RunReport, most: number): number =>
    1 + Number(hasOwnNeed(run)) + Math.min(run.progress.needs_human, most + 1);
  let most = LINES;
  while (most > 0 && runs.reduce((sum, run) => sum + linesOf(run, most), 0) > LINES) most -= 1;
  return most;
}

export function NeedsYou({ runs }: { runs: RunReport[] }): VNode {
  const most = shareOfLines(runs);
  const startsOpen = runs.reduce((sum, run) => sum + needsOf(run), 0) <= MOST_OPENED;
  return (
    <section class="card urgent divided" aria-label="Needs you">
      {runs.map((run) => (
        <WaitingRun key={run.id} run={run} most={most} startsOpen={startsOpen} />
      ))}
    </section>
  );
}
