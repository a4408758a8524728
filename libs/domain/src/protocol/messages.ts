import { z } from "zod";
import { poolSchema } from "../plan/schema.ts";
import { isMapping } from "../plan/shape.ts";
import { candidateStackSchema } from "../records/candidate.ts";
import type { Failure } from "../records/failure.ts";
import { FLAKE_COMMAND_CHARS, knownFlakeSchema } from "../records/flake.ts";
import { laneResultSchema } from "../records/lane-result.ts";
import { scarceResourceSchema } from "../records/lane.ts";
import { stationSchema } from "../records/states.ts";
import { progressSchema } from "./progress.ts";

/** The claimant makes the token, so that every request can be repeated when its reply is lost. */
const tokenSchema = z.string().min(16).max(128);
const leaseSchema = z.object({ lane: z.string().max(64), token: tokenSchema });
const flakyCommandSchema = z.string().max(FLAKE_COMMAND_CHARS);
const workerNameSchema = z.string().min(1).max(200);

/** `checkpoint` is the diff of a builder's last checkpoint. It has one chunk, which each new one replaces. */
export const logStreamSchema = z.union([z.enum(["log", "diff", "checkpoint"]), z.templateLiteral(["since:", z.int()])]);
export type LogStream = z.infer<typeof logStreamSchema>;

/** Holds the diff from the work of that round to the lane's own. */
export function sinceRoundStream(round: number): LogStream {
  return `since:${round}`;
}

/** A builder's packed conversation travels in parts, each of which fits one message in Base64. */
export const CONVERSATION_PART_BYTES = 512 * 1024;
export const MOST_CONVERSATION_PARTS = 16;

const conversationPartSchema = leaseSchema
  .extend({
    /** Counts the lane's saves. */
    serial: z.int32().min(1),
    part: z.int().min(0),
    parts: z.int().min(1).max(MOST_CONVERSATION_PARTS),
    data: z.base64().max(4 * Math.ceil(CONVERSATION_PART_BYTES / 3)),
  })
  .refine(({ part, parts }) => part < parts, "part must be less than parts");

/** A result that this scheduler cannot read, such as a newer worker's, costs that one lane. Refusing it would cost a lease. */
const reportedResultSchema = laneResultSchema.catch(({ value }): Failure => {
  const { code, message } = isMapping(value) ? value : { code: value, message: undefined };
  const said = typeof message === "string" ? ` It said: ${message.slice(0, 4000)}` : "";
  return {
    code: "worker.failed",
    message: `The scheduler cannot read the worker's result, ${String(code).slice(0, 100)}. They may be of different versions.${said}`,
  };
});

/** What workers ask of the schedulers. */
export const requestSchemas = {
  claim: z.object({
    token: tokenSchema,
    worker: workerNameSchema,
    /** A newer worker may name kinds that this scheduler does not know. No lane has them, so they do no harm. */
    kinds: z.array(z.string()).min(1),
    capabilities: z.array(z.string()).default([]),
    /** The run that a wake-up named. Only a worker that had found nothing to do passes it on, so no other run waits. */
    wokenBy: z
      .string()
      .regex(/^\w{1,64}$/)
      .optional()
      .catch(undefined),
  }),
  /** Repeated for as long as the worker takes no lane for want of that resource. Null says that it is over. */
  shortage: z.object({ worker: workerNameSchema, resource: scarceResourceSchema.nullable() }),
  heartbeat: leaseSchema,
  progress: leaseSchema.extend({ progress: progressSchema }),
  log: leaseSchema.extend({
    stream: logStreamSchema,
    serial: z.int().min(1),
    text: z.string(),
    /** The serials of earlier chunks that make way for this one, since only so much of a stream is kept. */
    drop: z.object({ from: z.int32(), to: z.int32() }).optional(),
  }),
  passes: leaseSchema.extend({
    record: z.array(z.string().length(64)),
    ask: z.array(z.string().length(64)),
    /** The keys cover the worker's tools too, so they hold for other runs. A released worker's do not. */
    acrossRuns: z.boolean().default(false),
  }),
  /** Both lists hold the commands of checks. */
  flakes: leaseSchema.extend({ record: z.array(flakyCommandSchema), ask: z.array(flakyCommandSchema) }),
  load_conversation: leaseSchema,
  save_conversation: conversationPartSchema,
  candidate: leaseSchema.extend({ candidate: candidateStackSchema }),
  finish: leaseSchema.extend({ progress: progressSchema, result: reportedResultSchema }),
};
export type RequestName = keyof typeof requestSchemas;
export type RequestOf<Name extends RequestName> = z.infer<(typeof requestSchemas)[Name]>;

/**
 * `stop`: save the work and finish now. `lost`: the lane has ended without this worker. A word that this worker does
 * not know is taken for `stop`, which loses nothing.
 */
const standingSchema = z.enum(["held", "stop", "lost"]).catch("stop");
export type Standing = z.infer<typeof standingSchema>;

/** What the schedulers answer. */
export const replySchemas = {
  claim: z.discriminatedUnion("status", [
    /** The rest of the assignment is parsed once the lease is held, so that a worker can hand back what it cannot read. */
    z.object({ status: z.literal("assigned"), assignment: z.looseObject({ lane: z.string() }), leaseMs: z.number() }),
    z.object({ status: z.literal("none") }),
    /** The token has won a lane before, and that lane has ended. */
    z.object({ status: z.literal("spent") }),
  ]),
  shortage: z.object({}),
  /** `notes` are all that people have told the lane's task since its claim. */
  heartbeat: z.object({ standing: standingSchema, notes: z.array(z.string()).default([]) }),
  progress: z.object({ standing: standingSchema }),
  log: z.object({ stored: z.boolean() }),
  passes: z.object({ passed: z.array(z.string()) }),
  flakes: z.object({ known: z.array(knownFlakeSchema) }),
  /** In Base64. It is empty when the lane's attempt has none. */
  load_conversation: z.object({ data: z.string() }),
  save_conversation: z.object({ stored: z.boolean() }),
  candidate: z.object({ recorded: z.boolean() }),
  finish: z.object({ accepted: z.boolean() }),
} satisfies Record<RequestName, z.ZodType>;
export type Replies = { [Name in RequestName]: z.infer<(typeof replySchemas)[Name]> };

const addressSchema = z.object({ pool: poolSchema, station: stationSchema, kind: z.string().regex(/^\w+$/) });

/** What a decision has to announce once it is committed. Any of it may be lost: a sweep makes up for that. */
export const noticesSchema = z.object({
  run: z.string(),
  startable: z.array(addressSchema),
  stops: z.array(addressSchema.extend({ lane: z.string() })),
  /** Running lanes that have a note to fetch. */
  told: z.array(addressSchema.extend({ lane: z.string() })).default([]),
  /** The run has joined the run queue, or given up its place. */
  queueChanged: z.boolean(),
});
export type Notices = z.infer<typeof noticesSchema>;
