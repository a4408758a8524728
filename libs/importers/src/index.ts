export type { ImportOptions } from "./backlog.ts";
