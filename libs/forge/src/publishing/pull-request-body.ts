import type { PullRequestAccount, RunAccount, TaskAccount } from "@laneway/domain";
import { quoteInline } from "./quote.ts";

/** GitHub takes 65,536 characters. */
const LONGEST_BODY = 60_000;
const UNFINISHED = "<!-- laneway:unfinished -->";
const END = "<!-- laneway:end -->";
const startOf = (run: RunAccount): string => `<!-- laneway:run ${run.id} -->`;

const cost = (usd: number | null): string => (usd === null ? "unknown" : `$${usd.toFixed(2)}`);

function rowOf(task: TaskAccount): string {
  const result =
    task.state === "needs_human"
      ? `**needs a person** (${task.reason?.code})`
      : task.triage?.verdict === "fixed"
        ? "already fixed"
        : (task.outcome ?? task.state);
  const cells = [
    `${quoteInline(task.title)}${task.issue === null ? "" : ` (#${task.issue})`}`,
    [result, task.commit].filter(Boolean).join(" "),
    task.review ? quoteInline(task.review, 300) : "",
    cost(task.cost_usd),
  ];
  // A backslash before a bar would cancel the bar's own escape.
  return `| ${cells.map((cell) => cell.replaceAll(/\\*\|/g, "\\|")).join(" | ")} |`;
}

function sectionOf(run: RunAccount, { stage, rows: tasks, total, closes }: PullRequestAccount, room: number): string {
  const heading = [startOf(run), stage === "unfinished" && UNFINISHED, `### Laneway run \`${run.id}\` (${stage})`];
  const ending = [closes.map((issue) => `Closes #${issue}`).join("\n"), `Cost: ${cost(run.cost_usd)}`, END];

  const rows = ["| Task | Result | Review | Cost |\n| --- | --- | --- | --- |"];
  let left = room - [...heading, ...ending].join("\n\n").length;
  for (const task of tasks) {
    const row = rowOf(task);
    left -= row.length + 1;
    if (left < 0) break;
    rows.push(row);
  }
  const unlisted = total + 1 - rows.length;
  const more = unlisted > 0 && `And ${unlisted} more: \`laneway status ${run.id} --all\``;
  return [...heading, rows.join("\n"), more, ...ending].filter(Boolean).join("\n\n");
}

/** Runs that land on one target share its pull request. Each has a section, and what people write around it stays. */
export function bodyWith(body: string, run: RunAccount, account: PullRequestAccount): string {
  const start = body.indexOf(startOf(run));
  const end = start < 0 ? -1 : body.indexOf(END, start);
  const [before, after] =
    end < 0 ? [body && `${body.trimEnd()}\n\n`, ""] : [body.slice(0, start), body.slice(end + END.length)];
  return before + sectionOf(run, account, LONGEST_BODY - before.length - after.length) + after;
}

export function issuesClosedBy(body: string): number[] {
  return [...body.matchAll(/^Closes #(\d+)$/gm)].map(([, issue]) => Number(issue));
}

export function listsUnfinishedRun(body: string): boolean {
  return body.includes(UNFINISHED);
}
