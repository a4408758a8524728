import type { MemoryRun, Task } from "@laneway/domain";

/** Whether the task's accepted work is about to reach the gate, or its pull request. What is on that already is people's too. */
export function awaitsLanding(store: MemoryRun, task: Task): boolean {
  if (task.status.state !== "delivered") return task.status.state === "landing";
  const pull = store.pullRequests.get(task.id);
  return pull?.status.state !== "merged" && store.attemptOf(task)!.work!.commit !== pull?.head;
}
