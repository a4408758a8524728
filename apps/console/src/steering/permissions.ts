import { reachesPool } from "@laneway/api";
import type { RunReport, TaskDetail } from "@laneway/client";
import { isFinished } from "@laneway/domain";
import { useIdentity, useMaySteer } from "../session/session.ts";

/** A revert or a redo is a new run, so it is possible after this one has ended too. */
export function useMayFollowUp(run: RunReport): boolean {
  const identity = useIdentity();
  return identity.permissions.includes("submit") && reachesPool(identity, run.pool);
}

export function useCorrections(run: RunReport, task: TaskDetail): Record<"mayTell" | "mayRedo" | "mayRevert", boolean> {
  const maySteer = useMaySteer(run);
  const mayRedo = useMayFollowUp(run) && isFinished(task.state) && task.mode === "change";
  return {
    mayTell: maySteer && !isFinished(task.state),
    mayRedo,
    mayRevert: mayRedo && (task.outcome === "landed" || task.outcome === "split"),
  };
}
