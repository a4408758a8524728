export * from "./lock-table.ts";
export * from "./scope.ts";
