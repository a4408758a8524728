export * from "./workbench/run-agent.ts";
export * from "./workbench/run-setup.ts";
export * from "./workbench/run-shell.ts";
export * from "./workbench/workbench.ts";
export * from "./lane.ts";
export * from "./obtain-change.ts";
export * from "./start-worker.ts";
export { HEAD_CHARS } from "./lease/output-stream.ts";
export { listed } from "./reportable.ts";
