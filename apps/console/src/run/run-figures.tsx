import type { RunReport, TaskReport } from "@laneway/client";
import { isFinished } from "@laneway/domain";
import type { VNode } from "preact";
import { Facts } from "../ui/card.tsx";
import { Cost, count, Elapsed, shortHash, UNKNOWN } from "../ui/figures.tsx";
import { Progress } from "../ui/progress.tsx";

/** `tasks` is undefined while they load. A done task may have been skipped, so only they tell what has landed. */
export function RunFigures({ run, tasks }: { run: RunReport; tasks?: TaskReport[] }): VNode {
  const { total, done, in_flight } = run.progress;
  const landed = tasks?.filter(({ outcome }) => outcome === "landed").length;
  const facts = {
    Done: (
      <>
        {count(done)} <small>of {count(total)}</small>
      </>
    ),
    Landed: (
      <>
        {landed === undefined ? UNKNOWN : count(landed)}{" "}
        {run.head && Boolean(landed) && (
          <small>
            at <code title={run.head}>{shortHash(run.head)}</code>
          </small>
        )}
      </>
    ),
    "In flight": !isFinished(run.state) && (
      <>
        {count(in_flight)} <small>of {count(run.parallel)} places</small>
      </>
    ),
    Cost: run.cost_usd === null ? <small>None reported</small> : <Cost usd={run.cost_usd} />,
    Time: <Elapsed from={run.created_at} to={run.ended_at} />,
  };
  return (
    <section class="card padded stack" aria-label="Progress">
      <Facts look="figures" facts={facts} />
      <Progress progress={run.progress} />
    </section>
  );
}
