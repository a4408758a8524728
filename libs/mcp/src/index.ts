export { createMcpServer } from "./server.ts";
export type { Surroundings } from "./tool.ts";
