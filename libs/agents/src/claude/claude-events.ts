import { z } from "zod";
import { conversationIdSchema } from "../conversation/conversation.ts";

const count = z.number().min(0).catch(0);

const usageSchema = z.object({
  input_tokens: count,
  output_tokens: count,
  cache_creation_input_tokens: count,
  cache_read_input_tokens: count,
});
export type MessageUsage = z.output<typeof usageSchema>;

const blockSchema = z
  .discriminatedUnion("type", [
    z.object({ type: z.literal("text"), text: z.string() }),
    z.object({ type: z.literal("tool_use"), name: z.string(), input: z.record(z.string(), z.unknown()) }),
    z.object({
      type: z.literal("tool_result"),
      content: z.union([z.string(), z.array(z.object({ text: z.string().catch("") }))]),
    }),
  ])
  .nullable()
  .catch(null);
export type Block = z.output<typeof blockSchema>;

const retrySchema = z.object({
  type: z.literal("system"),
  subtype: z.literal("api_retry"),
  attempt: count,
  retry_delay_ms: count,
  error_status: z.number().nullish(),
  error: z.string().catch("unknown"),
});
export type Retry = z.output<typeof retrySchema>;

const resultSchema = z.object({
  type: z.literal("result"),
  subtype: z.string(),
  is_error: z.boolean(),
  result: z.string().catch(""),
  errors: z.array(z.string()).catch([]),
  api_error_status: z.number().nullish(),
  structured_output: z.unknown().optional(),
  total_cost_usd: z.number().min(0).nullable().catch(null),
  modelUsage: z
    .record(
      z.string(),
      z.object({
        inputTokens: count,
        outputTokens: count,
        cacheReadInputTokens: count,
        cacheCreationInputTokens: count,
      }),
    )
    .catch({}),
});
export type Result = z.output<typeof resultSchema>;

const permissionRequestSchema = z.object({
  subtype: z.literal("can_use_tool"),
  tool_name: z.string(),
  input: z.record(z.string(), z.unknown()),
  decision_reason_type: z.string().optional(),
});
export type PermissionRequest = z.output<typeof permissionRequestSchema>;

/** The events of `--output-format stream-json` that Laneway reads. */
export const eventSchema = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("assistant"),
    message: z.object({ id: z.string(), content: z.array(blockSchema), usage: usageSchema }),
    error: z.string().optional(),
    session_id: conversationIdSchema.optional().catch(undefined),
  }),
  z.object({
    type: z.literal("user"),
    uuid: z.string().optional(),
    /** The echo of a message that Laneway has sent may hold plain text. */
    message: z.object({ content: z.array(blockSchema).catch([]) }),
    isReplay: z.boolean().optional(),
  }),
  z.object({
    type: z.literal("stream_event"),
    api_message_id: z.string().optional(),
    /** Set for a subagent's events. */
    parent_tool_use_id: z.string().nullish(),
    event: z.object({ type: z.string(), usage: usageSchema.optional() }),
  }),
  z.object({
    type: z.literal("rate_limit_event"),
    rate_limit_info: z.object({ status: z.string(), resetsAt: z.number().optional() }),
  }),
  z.object({
    type: z.literal("control_response"),
    response: z.object({ response: z.object({ text: z.string() }) }),
  }),
  z.object({
    type: z.literal("control_request"),
    request_id: z.string(),
    request: permissionRequestSchema.nullable().catch(null),
  }),
  retrySchema,
  resultSchema,
]);
