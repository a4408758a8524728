export * from "./api/index.ts";
export * from "./digest.ts";
export * from "./duration.ts";
export * from "./plan/index.ts";
export * from "./refusal.ts";
export * from "./states.ts";
