import { planDocument, type RunPlan } from "@laneway/api";
import { previewPlan, Refusal, type Plan, type Preview, type PreviewOptions } from "@laneway/domain";
import { readPlan, readPlanSettings, type ReadPlan } from "@laneway/plan-file";
import { stringify } from "yaml";

function previewIfPossible(plan: Plan): Preview | null {
  try {
    return plan.tasks.length === 0 ? null : previewPlan(plan);
  } catch (error) {
    if (error instanceof Refusal && error.kind === "too_large") return null;
    throw error;
  }
}

/** The work whose time a plan's author decides. */
export const PLAN_JOBS = {
  read: (bytes: Uint8Array): Plan => readPlan(bytes, { name: "plan" }).plan,
  readForWatch: ({ bytes, forIssues }: { bytes: Uint8Array; forIssues: boolean }): ReadPlan =>
    forIssues ? readPlanSettings(bytes, "plan") : readPlan(bytes, { name: "plan" }),
  preview: ({ bytes, ...options }: PreviewOptions & { bytes: Uint8Array }): Preview =>
    previewPlan(readPlan(bytes, { name: "plan" }).plan, options),
  describe: (plan: Plan): Pick<RunPlan, "plan" | "preview"> => ({
    plan: planDocument(plan),
    preview: previewIfPossible(plan),
  }),
  write: (plan: Plan): string => stringify(planDocument(plan), { lineWidth: 0, aliasDuplicateObjects: false }),
};

export type JobName = keyof typeof PLAN_JOBS;
export type JobInput<Name extends JobName> = Parameters<(typeof PLAN_JOBS)[Name]>[0];
export type JobOutput<Name extends JobName> = ReturnType<(typeof PLAN_JOBS)[Name]>;
