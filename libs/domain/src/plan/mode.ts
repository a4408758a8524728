import { z } from "zod";

export const taskModeSchema = z.enum(["change", "advise", "sync", "split", "triage"]);
export type TaskMode = z.infer<typeof taskModeSchema>;

/** The other modes take no lock, and need no target. */
export function changesFiles({ mode }: { mode: TaskMode }): boolean {
  return mode === "change" || mode === "sync";
}
