import type { Tokens } from "@laneway/domain";
import { z } from "zod";

// The ways in which the providers' APIs state an answer's usage. Each becomes tokens whose `input` leaves out the cached.

const count = z.number().min(0).catch(0);
const details = z.object({ cached_tokens: count }).catch({ cached_tokens: 0 });

const chatCompletions = z
  .object({ prompt_tokens: z.number(), completion_tokens: count, prompt_tokens_details: details })
  .transform(({ prompt_tokens, completion_tokens, prompt_tokens_details: { cached_tokens } }): Tokens => {
    return { input: prompt_tokens - cached_tokens, output: completion_tokens, cached: cached_tokens };
  });

/** OpenAI's Responses count the cached tokens within `input_tokens`, and Anthropic's Messages beside them. */
const responsesOrMessages = z
  .object({
    input_tokens: count,
    output_tokens: z.number(),
    input_tokens_details: details,
    cache_creation_input_tokens: count,
    cache_read_input_tokens: count,
  })
  .transform((usage): Tokens => {
    const { cached_tokens } = usage.input_tokens_details;
    return {
      input: usage.input_tokens - cached_tokens + usage.cache_creation_input_tokens,
      output: usage.output_tokens,
      cached: cached_tokens + usage.cache_read_input_tokens,
    };
  });

const gemini = z
  .object({
    promptTokenCount: z.number(),
    cachedContentTokenCount: count,
    toolUsePromptTokenCount: count,
    candidatesTokenCount: count,
    thoughtsTokenCount: count,
  })
  .transform((usage): Tokens => ({
    input: usage.promptTokenCount - usage.cachedContentTokenCount + usage.toolUsePromptTokenCount,
    output: usage.candidatesTokenCount + usage.thoughtsTokenCount,
    cached: usage.cachedContentTokenCount,
  }));

const model = z.string().max(200).optional().catch(undefined);
const holderSchema = z.object({ usage: z.union([chatCompletions, responsesOrMessages]), model });

export interface StatedUsage {
  usage: Tokens;
  model?: string | undefined;
}

const statementSchema: z.ZodType<StatedUsage> = z.union([
  holderSchema,
  z.object({ message: holderSchema }).transform(({ message }) => message),
  z.object({ response: holderSchema }).transform(({ response }) => response),
  z
    .object({ usageMetadata: gemini, modelVersion: model })
    .transform((part) => ({ usage: part.usageMetadata, model: part.modelVersion })),
]);

/** From one event of a stream, or from a whole answer. Gemini's whole answer may be a list of its events. */
export function usageStatedIn(json: string): StatedUsage[] {
  // Most events are a few words of the answer, and need no parsing.
  if (!/"usage(Metadata)?"\s*:\s*\{/.test(json)) return [];
  try {
    return [JSON.parse(json) as unknown].flat().flatMap((part) => statementSchema.safeParse(part).data ?? []);
  } catch {
    return [];
  }
}
