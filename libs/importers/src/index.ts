export { FORMAT_NAMES, importPlan, type ImportedPlan } from "./import-plan.ts";
export type { ImportOptions } from "./backlog.ts";
export * from "./unrecognised.ts";
