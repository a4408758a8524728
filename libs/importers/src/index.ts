export type { ImportOptions, PlanRepository } from "./backlog.ts";
export { FORMAT_NAMES, importFolder, importPlan, type ImportedPlan } from "./import-plan.ts";
export { locatePlan } from "./locate-plan.ts";
export * from "./unrecognised.ts";
