export { Refusal } from "@laneway/domain";
export type {
  Collection,
  Identity,
  LaneReport,
  NewToken,
  Page,
  PlanInput,
  Preview,
  Reason,
  Report,
  RunEvent,
  RunPlan,
  RunReport,
  TaskDetail,
  TaskReport,
  TokenReport,
} from "@laneway/domain";
export { Client, type CollectOptions, type RunFilter, type SubmitOptions } from "./client.ts";
export type { StreamOptions } from "./event-stream.ts";
export { isUnavailable, PlanRefusal } from "./problem.ts";
export type { PlanSource } from "./route-call.ts";
export type { GatewayAddress } from "./transport.ts";
