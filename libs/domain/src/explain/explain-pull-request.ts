import type { Reason } from "../records/reason.ts";
import type { Run } from "../records/run.ts";
import type { TaskPullRequest } from "../records/task-pull-request.ts";
import type { Task } from "../records/task.ts";

/** Why a `delivered` task waits that has no lane. Null if it has no pull request, and waits for its dependencies. */
export function explainPullRequest({ settings }: Run, task: Task, pull: TaskPullRequest | undefined): Reason | null {
  if (pull?.isWithdrawn || pull?.status.state === "ending")
    return {
      code: "pull_request.closing",
      message: "Waiting for the forge's word on the end of its pull request.",
      remedy: { type: "wait" },
    };
  if (pull?.status.state !== "open" || pull.url === null) return null;

  const merger = settings.merge === "auto" ? "the forge's rules to allow its merge" : "a person to merge it";
  const waitsFor = task.openDependencies > 0 ? "those that it is stacked on" : merger;
  const message = [`Pull request #${pull.number} waits for ${waitsFor}.`, pull.obstacle].filter(Boolean).join(" ");
  return { code: "pull_request.open", message, remedy: { type: "see_pull_request", url: pull.url } };
}
