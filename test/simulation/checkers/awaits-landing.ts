import type { Attempt, MemoryRun, Task } from "@laneway/domain";

/** Whether the task's accepted work is about to reach the gate, or its pull request. What is on that already is people's too. */
export function awaitsLanding(store: MemoryRun, task: Task): boolean {
  if (task.status.state !== "delivered") return task.status.state === "landing";
  const pull = store.pullRequests.get(task.id);
  const isOver = task.skip !== null || pull?.status.state === "merged";
  return !isOver && store.attemptOf(task)!.work!.commit !== pull?.head;
}

/** Whether the work is the head of a pull request, and not a lane's commit. */
export function isOnForge(work: Attempt["work"]): boolean {
  return /^refs\/(heads|pull)\//.test(work?.ref ?? "");
}
