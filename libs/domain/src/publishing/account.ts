import { z } from "zod";
import type { TaskReport } from "../api/reports.ts";

/** What a triage lane found. Only `fixed` keeps a task from running, and only with evidence. */
export const triageVerdictSchema = z.discriminatedUnion("verdict", [
  z.object({ verdict: z.literal("fixed"), evidence: z.string().trim().min(1), commit: z.string() }),
  z.object({ verdict: z.literal("open"), summary: z.string().nullable() }),
]);
export type TriageVerdict = z.infer<typeof triageVerdictSchema>;

/** What a forge is told about a task. */
export interface TaskAccount extends Pick<
  TaskReport,
  "id" | "title" | "depends_on" | "parent" | "state" | "outcome" | "commit" | "summary" | "reason" | "cost_usd"
> {
  issue: number | null;
  review: string | null;
  triage: TriageVerdict | null;
}
