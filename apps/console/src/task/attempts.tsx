import type { AttemptReport } from "@laneway/client";
import type { VNode } from "preact";
import { linkHere } from "../place.ts";
import { Card } from "../ui/card.tsx";
import { Excerpt } from "../ui/prose.tsx";
import { Badge, inWords, STATUSES, type Status } from "../ui/status.tsx";

const STANDINGS: Record<string, Status> = {
  current: { label: "In use", tone: "good", icon: "done" },
  dropped: { ...STATUSES.cancelled, label: "Left behind" },
  building: { ...STATUSES.building, icon: "ring" },
  checking: { ...STATUSES.reviewing, label: "Checking", icon: "ring" },
  passed: { ...STATUSES.done, label: "Passed" },
  stuck: { ...STATUSES.needs_human, label: "Stuck" },
};

/** How it ended says more than what its builder made of it. */
function lastWordOn({ verdicts, summary }: AttemptReport): string {
  const last = verdicts.at(-1);
  return (last?.result === "refused" ? last.message : summary) ?? "";
}

/** For a task that has had more than one: `best_of`, `tests_first`, or a restart. */
export function Attempts({ attempts, shown }: { attempts: AttemptReport[]; shown: AttemptReport }): VNode {
  const elsewhere = { round: undefined, lane: undefined, file: undefined, line: undefined };
  return (
    <Card title="Attempts">
      <nav class="attempts divided" aria-label="Attempts of this task">
        {attempts.map((attempt) => (
          <a
            key={attempt.number}
            href={linkHere({ ...elsewhere, attempt: attempt.number })}
            aria-current={attempt === shown}
          >
            <strong>Attempt {attempt.number}</strong>
            <Badge status={STANDINGS[attempt.standing] ?? { ...STATUSES.pending, label: inWords(attempt.standing) }} />
            <span class="clipped">{attempt.builders.join(" → ")}</span>
            <Excerpt text={lastWordOn(attempt)} />
          </a>
        ))}
      </nav>
    </Card>
  );
}
