export * from "./agent-spec.ts";
export * from "./schema.ts";
