import type { LaneReport, TaskReport } from "@laneway/client";
import { useMemo } from "preact/hooks";
import { laneReader, taskReader } from "./list-readers.ts";
import { useLive, type Load } from "./use-load.ts";

export function useTasks(run: string): Load<TaskReport[]> {
  const read = useMemo(() => taskReader(run), [run]);
  return useLive(read, [run]);
}

export function useLanes(run: string): Load<LaneReport[]> {
  const read = useMemo(() => laneReader(run), [run]);
  return useLive(read, [run]);
}
