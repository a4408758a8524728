export { Client } from "./client.ts";
export type { GatewayAddress } from "./transport.ts";
export { isUnavailable } from "./problem.ts";
