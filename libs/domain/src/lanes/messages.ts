import { z } from "zod";
import { poolSchema } from "../plan/schema.ts";
import { laneKindSchema } from "../states.ts";
import type { Assignment } from "./assignment.ts";
import { candidateSchema, laneResultSchema, progressSchema } from "./results.ts";

/** The claimant makes the token, so that every request can be repeated when its reply is lost. */
const token = z.string().min(16).max(128);
const lease = z.object({ lane: z.string().max(64), token });

export const logStreamSchema = z.enum(["log", "diff"]);
export type LogStream = z.infer<typeof logStreamSchema>;

/** What workers ask of the schedulers. */
export const requestSchemas = {
  claim: z.object({ token, worker: z.string().min(1).max(200), kinds: z.array(laneKindSchema).min(1) }),
  heartbeat: lease,
  progress: lease.extend({ progress: progressSchema }),
  log: lease.extend({ stream: logStreamSchema, serial: z.int().min(1), text: z.string() }),
  passes: lease.extend({ record: z.array(z.string().length(64)), ask: z.array(z.string().length(64)) }),
  candidate: lease.extend({ candidate: candidateSchema }),
  finish: lease.extend({ progress: progressSchema, result: laneResultSchema }),
};
export type RequestName = keyof typeof requestSchemas;
export type RequestOf<Name extends RequestName> = z.infer<(typeof requestSchemas)[Name]>;

/** `stop`: save the work and finish now. `lost`: the lane has ended without this worker. */
export type Standing = "held" | "stop" | "lost";

export type ClaimReply =
  | { status: "assigned"; assignment: Assignment; leaseMs: number }
  | { status: "none" }
  /** The token has won a lane before, and that lane has ended. */
  | { status: "spent" };

export interface Replies {
  claim: ClaimReply;
  heartbeat: { standing: Standing };
  progress: { standing: Standing };
  log: { stored: boolean };
  passes: { passed: string[] };
  candidate: { recorded: boolean };
  finish: { accepted: boolean };
}

const address = z.object({ pool: poolSchema, kind: laneKindSchema });

/** What a decision has to announce once it is committed. Any of it may be lost: a sweep makes up for that. */
export const noticesSchema = z.object({
  run: z.string(),
  startable: z.array(address),
  stops: z.array(address.extend({ lane: z.string() })),
  /** The run has joined the run queue, or given up its place. */
  queueChanged: z.boolean(),
});
export type Notices = z.infer<typeof noticesSchema>;
