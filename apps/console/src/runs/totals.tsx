import type { RunReport } from "@laneway/client";
import type { VNode } from "preact";
import { Facts } from "../ui/card.tsx";
import { Cost, count, counted } from "../ui/figures.tsx";
import { needsOf } from "./read-runs.ts";

export function Totals({ runs }: { runs: RunReport[] }): VNode {
  const total = (of: (run: RunReport) => number): number => runs.reduce((sum, run) => sum + of(run), 0);
  const skipped = total(({ counts }) => counts?.skipped ?? 0);
  const warnings = total((run) => run.warnings.length);
  const hasCost = runs.some(({ cost_usd }) => cost_usd !== null);
  const facts = {
    "Needs you": count(total(needsOf)),
    Landed: count(total(({ counts }) => counts?.landed ?? 0)),
    Skipped: skipped > 0 && count(skipped),
    Warnings: warnings > 0 && count(warnings),
    Cost: <Cost usd={hasCost ? total(({ cost_usd }) => cost_usd ?? 0) : null} />,
  };
  return (
    <section class="totals" aria-label="Totals" title={`Of ${counted(runs.length, "run")}`}>
      <Facts look="figures" facts={facts} />
    </section>
  );
}
