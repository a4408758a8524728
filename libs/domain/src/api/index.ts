export * from "./details.ts";
export * from "./plan-document.ts";
export * from "./preview.ts";
export * from "./queries.ts";
export * from "./reports.ts";
export * from "./requests.ts";
export * from "./routes.ts";
export * from "./tokens.ts";
