export * from "./preview-plan.ts";
export * from "./preview.ts";
