import type { CommitReport, RunReport } from "@laneway/client";
import type { VNode } from "preact";
import { SpotLink } from "../diff/spot.tsx";
import { taskLink } from "../place.ts";
import { useCorrectionDialogs } from "../steering/corrections.tsx";
import { useMayFollowUp } from "../steering/permissions.ts";
import { Card } from "../ui/card.tsx";
import { DialogButton } from "../ui/dialog-button.tsx";
import { counted, shortHash } from "../ui/figures.tsx";
import { paged, Pager } from "../ui/pager.tsx";
import { Excerpt } from "../ui/prose.tsx";
import { Badge, codeInWords, STATUSES } from "../ui/status.tsx";

const COMMITS_PER_PAGE = 20;

function Commit({ run, report }: { run: RunReport; report: CommitReport }): VNode {
  const { commit, task, title, round, review, doubts, paths } = report;
  const { redo, revert } = useCorrectionDialogs(run.id, task);
  const mayFollowUp = useMayFollowUp(run);
  const codes = new Set(doubts.flatMap(({ code }) => code ?? []));
  const firstToRead = doubts.flatMap(({ files }) => files)[0] ?? paths[0];

  return (
    <li class="commit entry" aria-label={task}>
      <code class="quiet" title={commit}>
        {shortHash(commit)}
      </code>
      <div>
        <div class="row">
          <a href={taskLink(run.id, task)}>{title}</a>
          {[...codes].map((code) => (
            <Badge status={{ ...STATUSES.needs_human, label: codeInWords(code) }} />
          ))}
        </div>
        {review && <Excerpt text={review} />}
      </div>
      <div class="row end small">
        {round > 1 && <span class="quiet">{counted(round, "round")}</span>}
        {firstToRead !== undefined && <SpotLink file={firstToRead}>{counted(paths.length, "file")}</SpotLink>}
        {mayFollowUp && <DialogButton label="Redo" look="slim" {...redo} />}
        {mayFollowUp && <DialogButton label="Revert" look="slim" {...revert} />}
      </div>
    </li>
  );
}

export function CommitList({ run, commits }: { run: RunReport; commits: CommitReport[] }): VNode {
  const page = paged(commits, COMMITS_PER_PAGE);
  const doubted = commits.filter(({ doubts }) => doubts.length > 0).length;
  const tools = (
    <span class="quiet small">
      {counted(commits.length, "commit")}, oldest first{doubted > 0 && `; ${doubted} to look at closely`}
    </span>
  );
  return (
    <Card title="Commits" tools={tools}>
      <ol class="divided">
        {page.items.map((report) => (
          <Commit key={report.commit} run={run} report={report} />
        ))}
      </ol>
      <Pager of={page} />
    </Card>
  );
}
