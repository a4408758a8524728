export { type NatsOptions, startNats } from "./nats.ts";
export { type PostgresOptions, startPostgres } from "./postgres.ts";
export { findNats } from "./programs/find-nats.ts";
export type { LocalServer } from "./server.ts";
