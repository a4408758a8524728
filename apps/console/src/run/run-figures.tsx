import { NO_TASKS } from "@laneway/api";
import type { RunReport } from "@laneway/client";
import { isFinished, isWorking } from "@laneway/domain";
import type { VNode } from "preact";
import { Facts } from "../ui/card.tsx";
import { Cost, count, Elapsed, shortHash } from "../ui/figures.tsx";
import { Progress } from "../ui/progress.tsx";

export function RunFigures({ run }: { run: RunReport }): VNode {
  const { total, in_flight } = run.progress;
  // The console comes from the gateway that it asks, so there are always counts.
  const { done, landed, skipped } = run.counts ?? NO_TASKS;
  const limit = run.limits?.cost_usd ?? null;
  const facts = {
    Done: (
      <>
        {count(done - skipped)} <small>of {count(total)}</small>
      </>
    ),
    Landed: (
      <>
        {count(landed)}{" "}
        {run.head && landed > 0 && (
          <small>
            at <code title={run.head}>{shortHash(run.head)}</code>
          </small>
        )}
      </>
    ),
    Skipped: skipped > 0 && count(skipped),
    Stopped: !isFinished(run.state) && !isWorking(run.state) && in_flight > 0 && count(in_flight),
    "In flight": isWorking(run.state) && (
      <>
        {count(in_flight)} <small>of {count(run.parallel)} places</small>
      </>
    ),
    Cost: (
      <>
        {run.cost_usd === null && limit === null ? <small>None reported</small> : <Cost usd={run.cost_usd} />}{" "}
        {limit !== null && (
          <small>
            of <Cost usd={limit} />
          </small>
        )}
      </>
    ),
    Time: <Elapsed from={run.created_at} to={run.ended_at} />,
  };
  return (
    <section class="card padded stack" aria-label="Progress">
      <Facts look="figures" facts={facts} />
      <Progress run={run} />
    </section>
  );
}
