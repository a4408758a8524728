import type { RunReport } from "@laneway/client";
import type { VNode } from "preact";
import { count } from "./figures.tsx";

export function Progress({ progress: { total, done, in_flight, needs_human } }: Pick<RunReport, "progress">): VNode {
  const shares = { good: done, build: in_flight, attention: needs_human };
  const label = `${count(done)} of ${count(total)} done, ${count(in_flight)} in flight, ${count(needs_human)} waiting for a person`;
  return (
    <span class="progress" role="img" aria-label={label} title={label}>
      {Object.entries(shares).map(
        ([tone, share]) =>
          share > 0 && <span key={tone} data-tone={tone} style={{ width: `${(100 * share) / total}%` }} />,
      )}
    </span>
  );
}
