export * from "../scope/index.ts";
export * from "./agent-spec.ts";
export * from "./schema.ts";
