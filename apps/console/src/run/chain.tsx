import type { CandidateReport, RunReport } from "@laneway/client";
import { isWorking } from "@laneway/domain";
import type { VNode } from "preact";
import { useLive } from "../live/use-load.ts";
import { taskLink } from "../place.ts";
import { Card } from "../ui/card.tsx";
import { Chips } from "../ui/chips.tsx";
import { shortHash } from "../ui/figures.tsx";
import { Excerpt } from "../ui/prose.tsx";
import { Badge, inWords, STATUSES, STOPPED, type Status } from "../ui/status.tsx";

const STAGES: Record<string, Status> = {
  stacked: { ...STATUSES.landing, label: "Checking" },
  green: { ...STATUSES.done, label: "Green" },
  red: { label: "Red", tone: "bad", icon: "attention" },
  recorded: { ...STATUSES.landing, label: "Pushing" },
};

function Candidate({ run, candidate }: { run: RunReport; candidate: CandidateReport }): VNode {
  const { stage, tip, tasks, conflicts, message } = candidate;
  const status = STAGES[stage] ?? { ...STATUSES.pending, label: inWords(stage) };
  return (
    <li class="stack tight">
      <span class="row spread">
        <Badge status={status.icon === "working" && !isWorking(run.state) ? STOPPED : status} />
        {tip && <code class="quiet">{shortHash(tip)}</code>}
      </span>
      <Chips items={tasks} linkOf={(task) => taskLink(run.id, task)} most={8} />
      {conflicts.length > 0 && <Excerpt text={`In conflict: ${conflicts.join(", ")}`} />}
      {message && <Excerpt text={message} />}
    </li>
  );
}

/** The candidates that are yet to land. A landing that needs no checks of its own is only a push, and is not shown. */
export function Chain({ run }: { run: RunReport }): VNode | null {
  const load = useLive((client) => client.call("listCandidates", { run: run.id }), []);
  const chain = load.state === "loaded" ? load.value.items.filter(({ tip }) => tip !== null) : [];
  if (chain.every(({ stage }) => stage === "recorded")) return null;
  return (
    <Card title="Waiting to land" tools={<span class="quiet small">Each is checked on top of the one before it.</span>}>
      <ol class="chain padded">
        <li class="stack tight">
          <strong>The target</strong>
          {run.head && <code class="quiet">{shortHash(run.head)}</code>}
        </li>
        {chain.map((candidate) => (
          <Candidate key={candidate.number} run={run} candidate={candidate} />
        ))}
      </ol>
    </Card>
  );
}
