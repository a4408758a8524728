export * from "./adapter.ts";
export * from "./adapters.ts";
export * from "./prompts/build-prompt.ts";
export * from "./prompts/review-prompt.ts";
export * from "./results.ts";
export { describeFinding } from "./prompts/sections.ts";
export * from "./prompts/advise-prompt.ts";
export * from "./prompts/curate-prompt.ts";
export * from "./prompts/plan-prompt.ts";
