import type { WrittenTask } from "../../plan/task-schema.ts";
import type { Remark } from "../../records/remark.ts";

/** The task that answers these remarks on a run's single pull request. The first one's id makes its own unique. */
export function followUpTask(pull: number, remarks: readonly Remark[]): WrittenTask {
  const introduction =
    "The work on this branch is in a pull request, and the people who review it ask for the changes below. " +
    "Make them. Your summary is posted as the reply to each, so say there what you did about it.";
  return {
    id: `answer-${remarks[0]?.id.replaceAll(/\W/g, "-")}`,
    title: `Answer the review of pull request ${pull}`,
    prompt: [introduction, ...remarks.map(quote)].join("\n\n"),
    // A reviewer may ask for anything, whatever scope the plan gives its tasks by default.
    scope: ["**"],
  };
}

function quote({ author, message, file, line }: Remark): string {
  const place = file === null ? "" : `, on ${file}${line === null ? "" : `:${line}`}`;
  return `${author}${place}:\n${message.replaceAll(/^/gm, "> ")}`;
}
