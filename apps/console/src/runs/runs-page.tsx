import type { RunReport } from "@laneway/client";
import type { VNode } from "preact";
import { useLive } from "../live/use-load.ts";
import { linkTo } from "../place.ts";
import { Card } from "../ui/card.tsx";
import { Empty } from "../ui/empty.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { PageHeading } from "../ui/page-heading.tsx";
import { Watches } from "../watches/watches.tsx";
import { NeedsYou } from "./needs-you.tsx";
import { needsOf, readRuns, type Runs } from "./read-runs.ts";
import { RunRow } from "./run-row.tsx";
import { Totals } from "./totals.tsx";

function RunList({ runs }: { runs: RunReport[] }): VNode {
  return (
    <ul class="run-list divided">
      {runs.map((run) => (
        <li key={run.id}>
          <RunRow run={run} />
        </li>
      ))}
    </ul>
  );
}

function Finished({ page, isLaterPage }: { page: Runs["finished"]; isLaterPage: boolean }): VNode {
  const turns = (
    <span class="row">
      {isLaterPage && <a href={linkTo([])}>Newest</a>}
      {page.next !== null && <a href={linkTo([], { before: page.next })}>Older</a>}
    </span>
  );
  return (
    <Card title="Finished" tools={turns}>
      <RunList runs={page.items} />
    </Card>
  );
}

function Sections({ open, finished, isLaterPage }: Runs & { isLaterPage: boolean }): VNode {
  // Oldest first, so that a run which comes to need a person moves none of the others.
  const waiting = open.filter((run) => needsOf(run) > 0).toReversed();
  const others = open.filter((run) => needsOf(run) === 0);
  const hasFinished = finished.items.length > 0 || isLaterPage;
  return (
    <div class="runs">
      {waiting.length > 0 && <NeedsYou runs={waiting} />}
      <div class="stack wide">
        {open.length === 0 && !hasFinished && (
          <Empty title="No runs yet">
            Start one with <code>laneway run plan.yaml</code>, or watch a sample with <code>laneway demo</code>. It
            appears here by itself.
          </Empty>
        )}
        {others.length > 0 && (
          <Card title="Under way">
            <RunList runs={others} />
          </Card>
        )}
        {hasFinished && <Finished page={finished} isLaterPage={isLaterPage} />}
        <Watches />
      </div>
    </div>
  );
}

export function RunsPage({ before }: { before?: string }): VNode {
  const load = useLive((client) => readRuns(client, before), [before]);
  const recent = load.state === "loaded" ? load.value.recent : [];
  const detail = recent.length > 0 && "The totals are of the runs that are open, or have ended in the last 24 hours.";
  return (
    <>
      <PageHeading key={before} title="Runs" detail={detail}>
        {recent.length > 0 && <Totals runs={recent} />}
      </PageHeading>
      <Loaded load={load}>{(runs) => <Sections {...runs} isLaterPage={before !== undefined} />}</Loaded>
    </>
  );
}
