import { nextId, sinceLatestPrompt, textOf, TOKENS, type Dialect } from "./dialect.ts";

interface Body {
  model: string;
  tools?: { name: string; input_schema: unknown }[];
  messages: { content: string | { type: string }[] }[];
}

const RESULT_TOOL = "StructuredOutput";

export const anthropic: Dialect<Body> = {
  route: /^\/v1\/messages(\?|$)/,
  read: ({ model, tools = [], messages }) => ({
    model,
    working: tools.length > 0,
    schema: tools.find(({ name }) => name === RESULT_TOOL)?.input_schema,
    step: sinceLatestPrompt(messages).filter(
      ({ content }) => Array.isArray(content) && content.some(({ type }) => type === "tool_result"),
    ).length,
  }),
  events(move, { model, schema }) {
    const call = (name: string, input: object) => ({
      block: { type: "tool_use", id: nextId("toolu"), name, input: {} },
      delta: { type: "input_json_delta", partial_json: JSON.stringify(input) },
      stop: "tool_use",
    });
    const { block, delta, stop } =
      "shell" in move
        ? call("Bash", { command: move.shell })
        : "tool" in move
          ? call(move.tool, move.input)
          : "result" in move && schema
            ? call(RESULT_TOOL, move.result)
            : {
                block: { type: "text", text: "" },
                delta: { type: "text_delta", text: textOf(move) },
                stop: "end_turn",
              };
    const usage = { input_tokens: TOKENS.input, cache_read_input_tokens: TOKENS.cached, output_tokens: 1 };
    return [
      {
        type: "message_start",
        message: { id: nextId("msg"), type: "message", role: "assistant", model, content: [], usage },
      },
      { type: "content_block_start", index: 0, content_block: block },
      { type: "content_block_delta", index: 0, delta },
      { type: "content_block_stop", index: 0 },
      { type: "message_delta", delta: { stop_reason: stop }, usage: { output_tokens: TOKENS.output } },
      { type: "message_stop" },
    ];
  },
  error: (status) => ({
    type: "error",
    error:
      status === 401
        ? { type: "authentication_error", message: "invalid x-api-key" }
        : { type: "rate_limit_error", message: "Too many requests." },
  }),
};
