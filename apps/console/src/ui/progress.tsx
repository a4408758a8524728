import { countsInWords, hasDoneWithoutLanding } from "@laneway/api";
import type { RunReport } from "@laneway/client";
import { isWorking } from "@laneway/domain";
import type { VNode } from "preact";
import { count } from "./figures.tsx";

export function progressInWords({ progress: { total, done }, counts }: RunReport): string {
  if (total === 0) return "No tasks yet";
  return hasDoneWithoutLanding(counts) ? countsInWords(counts) : `${count(done)} of ${count(total)} done`;
}

export function Progress({ run }: { run: RunReport }): VNode {
  const { total, done, in_flight, needs_human } = run.progress;
  const skipped = run.counts?.skipped ?? 0;
  const atWork = isWorking(run.state) ? in_flight : 0;
  const shares = { good: done - skipped, idle: skipped, build: atWork, attention: needs_human };
  const label = `${progressInWords(run)}, ${count(atWork)} in flight, ${count(needs_human)} waiting for a person`;
  return (
    <span class="progress" role="img" aria-label={label} title={label}>
      {Object.entries(shares).map(
        ([tone, share]) =>
          share > 0 && <span key={tone} data-tone={tone} style={{ width: `${(100 * share) / total}%` }} />,
      )}
    </span>
  );
}
