export * from "./preview.ts";
export * from "./reports.ts";
export * from "./requests.ts";
