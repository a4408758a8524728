export * from "./preview-plan.ts";
