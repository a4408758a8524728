export * from "./lock-table.ts";
export * from "./scope.ts";
export { expandBraces } from "./braces.ts";
export * from "./start-round.ts";
