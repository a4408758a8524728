export * from "./logger.ts";
export * from "./loop.ts";
export * from "./proxied-fetch.ts";
export * from "./report-trouble.ts";
export * from "./run-id.ts";
export * from "./run-shells.ts";
export * from "./settings.ts";
export * from "./service.ts";
