export * from "./cut-patch.ts";
export type { FileCounts } from "./file-list.ts";
export * from "./read-patch.ts";
