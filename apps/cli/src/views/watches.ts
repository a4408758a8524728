import type { WatchReport } from "@laneway/api";
import { formatDuration } from "@laneway/domain";
import { indent, table } from "../terminal/layout.ts";
import { colors } from "../terminal/output.ts";
import { plainLine } from "../terminal/plain-text.ts";

function scheduleOf({ every, cron, timezone }: WatchReport): string {
  if (cron !== null) return `${cron} (${timezone})`;
  return every === null ? "each poll" : `every ${every}`;
}

function subjectOf({ issues, pull_request }: WatchReport): string {
  if (issues === null) return pull_request ?? "its plan";
  const labels = issues.labels.length > 0 && `labelled ${issues.labels.join(" and ")}`;
  return ["issues", labels, issues.milestone && `of ${issues.milestone}`].filter(Boolean).join(" ");
}

function nextTickOf({ next_tick_at }: WatchReport): string {
  if (next_tick_at === null) return "ended";
  const waitMs = Date.parse(next_tick_at) - Date.now();
  return waitMs < 1000 ? "now" : `in ${formatDuration(waitMs)}`;
}

export function addedWatchView(watch: WatchReport): string {
  const what = watch.issues ? `builds the ${subjectOf(watch)} in` : "submits its plan for";
  return plainLine(
    `Added ${watch.name}, which ${what} ${watch.repo}: ${scheduleOf(watch)}, first ${nextTickOf(watch)}.`,
  );
}

export function watchesView(watches: readonly WatchReport[]): string {
  if (watches.length === 0) return "No watches yet. Add one with: laneway watch add NAME --every 5m --label ready";
  const rows = watches.map((watch) =>
    [watch.name, subjectOf(watch), scheduleOf(watch), nextTickOf(watch), watch.runs[0] ?? "", watch.repo].map(
      plainLine,
    ),
  );
  const heading = ["NAME", "WATCHES", "WHEN", "NEXT", "LAST RUN", "REPOSITORY"].map(colors.dim);
  return [table([heading, ...rows]).join("\n"), ...watches.flatMap(troubleOf)].join("\n\n");
}

function troubleOf({ name, reason, held }: WatchReport): string[] {
  const lines = [
    ...(reason ? [`${reason.code}: ${reason.message}`, reason.action] : []),
    ...held.map(({ issue, why }) => `#${issue} ${why}.`),
  ];
  return lines.length === 0 ? [] : [[name, ...lines.map((line) => indent(plainLine(line)))].join("\n")];
}
