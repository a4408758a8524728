import type { RunReport } from "@laneway/client";
import type { VNode } from "preact";
import { runLink } from "../place.ts";
import { Cost, counted, Elapsed, Moment, repoName } from "../ui/figures.tsx";
import { Progress, progressInWords } from "../ui/progress.tsx";
import { Excerpt } from "../ui/prose.tsx";
import { Badge, runStatus } from "../ui/status.tsx";

export function RunRow({ run }: { run: RunReport }): VNode {
  return (
    <a class="run-row" href={runLink(run.id)}>
      <span class="name">
        <strong class="clipped">{run.title ?? run.id}</strong>
        <span class="clipped quiet small">
          {repoName(run.repo)} · {run.submitted_by} · <Moment at={run.created_at} />
        </span>
        {run.reason && <Excerpt text={run.reason.message} />}
      </span>
      <Badge status={runStatus(run)} />
      <span class="tally">
        <Progress run={run} />
        <span class="quiet small">
          {progressInWords(run)}
          {run.warnings.length > 0 && (
            <span class="toned" data-tone="attention">
              , {counted(run.warnings.length, "warning")}
            </span>
          )}
        </span>
      </span>
      <span class="amounts">
        <strong>
          <Cost usd={run.cost_usd} />
        </strong>
        <span class="quiet small">
          <Elapsed from={run.created_at} to={run.ended_at} />
        </span>
      </span>
    </a>
  );
}
