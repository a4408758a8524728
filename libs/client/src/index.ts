export { Refusal, type PlanInput, type Preview, type RunEvent } from "@laneway/domain";
export type {
  Act,
  AttemptReport,
  BudgetReport,
  CandidateReport,
  Collection,
  CommitReport,
  Identity,
  LaneReport,
  NewToken,
  Page,
  ReasonReport as Reason,
  Report,
  RunPlan,
  RunReport,
  SignIn,
  Stats,
  TaskDetail,
  TaskReport,
  TimedReport,
  TimeReport,
  TokenReport,
  VerdictReport,
  WatchReport,
} from "@laneway/api";
export { Client, type CollectOptions, type RunFilter, type SubmitOptions } from "./client.ts";
export type { StreamOptions } from "./event-stream.ts";
export { isUnavailable, PlanRefusal } from "./problem.ts";
export type { PlanSource } from "./route-call.ts";
export { SignInClient, type PendingSignIn } from "./sign-in-client.ts";
export type { GatewayAddress } from "./transport.ts";
