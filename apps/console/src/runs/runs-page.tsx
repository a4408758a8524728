import type { Client, Page, RunReport } from "@laneway/client";
import { isFinished, runStateSchema } from "@laneway/domain";
import type { VNode } from "preact";
import { useLive } from "../live/use-load.ts";
import { linkTo } from "../place.ts";
import { useConnection } from "../session/session.ts";
import { Card } from "../ui/card.tsx";
import { Empty } from "../ui/empty.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { PageHeading } from "../ui/page-heading.tsx";
import { RunRow } from "./run-row.tsx";
import { WaitingRun } from "./waiting-run.tsx";

const FINISHED_PER_PAGE = 20;
const OPEN_STATES = runStateSchema.options.filter((state) => !isFinished(state));

interface Runs {
  open: RunReport[];
  finished: Page<RunReport>;
}

/** Every open run is read, so that none that needs a person can hide on a later page. */
async function readRuns(client: Client, cursor?: string): Promise<Runs> {
  const open = await client.allRuns({ state: OPEN_STATES });
  const finished = await client.runs({ state: ["done", "cancelled"], limit: FINISHED_PER_PAGE, cursor });
  // A run may have ended between the two.
  return { open: open.filter((run) => !finished.items.some(({ id }) => id === run.id)), finished };
}

const hasQuestions = (run: RunReport): boolean => run.progress.needs_human > 0;

function needsPerson(run: RunReport): boolean {
  return run.state === "needs_human" || run.reason?.code === "approval.required" || hasQuestions(run);
}

function RunList({ runs }: { runs: RunReport[] }): VNode {
  return (
    <ul class="divided">
      {runs.map((run) => (
        <li key={run.id}>
          <RunRow run={run} />
        </li>
      ))}
    </ul>
  );
}

function Sections({ open, finished, isLaterPage }: Runs & { isLaterPage: boolean }): VNode {
  const waiting = open.filter(needsPerson).toSorted((a, b) => Number(hasQuestions(b)) - Number(hasQuestions(a)));
  const others = open.filter((run) => !needsPerson(run));
  const hasFinished = finished.items.length > 0 || isLaterPage;
  if (open.length === 0 && !hasFinished) {
    return (
      <Empty title="No runs yet">
        Start one with <code>laneway run plan.yaml</code>, or watch a sample with <code>laneway demo</code>. It appears
        here by itself.
      </Empty>
    );
  }
  const turns = (
    <span class="row">
      {isLaterPage && <a href={linkTo([])}>Newest</a>}
      {finished.next !== null && <a href={linkTo([], { before: finished.next })}>Older</a>}
    </span>
  );
  return (
    <>
      {waiting.length > 0 && (
        <section class="stack" aria-label="Needs you">
          {waiting.map((run, index) => (
            <WaitingRun key={run.id} run={run} rank={index} />
          ))}
        </section>
      )}
      {others.length > 0 && (
        <Card title="Under way">
          <RunList runs={others} />
        </Card>
      )}
      {hasFinished && (
        <Card title="Finished" tools={turns}>
          <RunList runs={finished.items} />
        </Card>
      )}
    </>
  );
}

function headline({ open }: Runs): string {
  const waiting = open.filter(needsPerson).length;
  if (waiting === 0) return "Nothing needs you.";
  return waiting === 1 ? "1 run needs you." : `${waiting} runs need you.`;
}

export function RunsPage({ before }: { before?: string }): VNode {
  const { client } = useConnection();
  const load = useLive(() => readRuns(client, before), [before]);
  return (
    <>
      <PageHeading title="Runs" detail={load.state === "loaded" && headline(load.value)} />
      <Loaded load={load}>{(runs) => <Sections {...runs} isLaterPage={before !== undefined} />}</Loaded>
    </>
  );
}
