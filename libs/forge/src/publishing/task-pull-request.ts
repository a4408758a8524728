import { defused, quoteBlock } from "./quote.ts";

interface DeliveredTask {
  run: string;
  id: string;
  title: string;
  summary: string | null;
  review: string | null;
  issue: number | null;
}

/** The title and the description of one task's own pull request. */
export function taskPullRequestText({ run, id, title, summary, review, issue }: DeliveredTask): {
  title: string;
  body: string;
} {
  const paragraphs = [
    summary && quoteBlock(summary, 20_000),
    review && `Laneway's review:\n\n${quoteBlock(review)}`,
    issue !== null && `Closes #${issue}`,
    "To have something changed, request changes, comment on a line, or begin a comment with `/laneway`. " +
      "Commits that you push here are kept.",
    `<sub>Task \`${id}\` of Laneway run \`${run}\`</sub>`,
  ];
  return { title: defused(title, 200), body: paragraphs.filter(Boolean).join("\n\n") };
}
