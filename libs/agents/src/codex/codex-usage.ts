import type { Tokens } from "@laneway/domain";
import { z } from "zod";
import type { AgentJob } from "../adapter.ts";
import { sumTokens } from "../spending.ts";

const count = z.number().min(0);

export const tokensSchema = z
  .object({ input_tokens: count, cached_input_tokens: count.catch(0), output_tokens: count })
  .transform(({ input_tokens, cached_input_tokens, output_tokens }): Tokens => ({
    input: Math.max(0, input_tokens - cached_input_tokens),
    output: output_tokens,
    cached: cached_input_tokens,
  }));

const recordSchema = z.object({
  payload: z.object({ type: z.literal("token_count"), info: z.object({ total_token_usage: tokensSchema }) }),
});

/** Codex's tokens, from its session records as it works and from its stream at the end. Either may be behind. */
export class CodexUsage {
  readonly #byThread = new Map<string, Tokens>();
  #stated = sumTokens([]);

  constructor(private readonly job: Pick<AgentJob, "spend">) {}

  readRecord(record: unknown, file: string): void {
    const { data } = recordSchema.safeParse(record);
    if (data === undefined) return;
    this.#byThread.set(file, data.payload.info.total_token_usage);
    this.#spend();
  }

  turnCompleted(tokens: Tokens): void {
    this.#stated = tokens;
    this.#spend();
  }

  #spend(): void {
    const recorded = sumTokens(this.#byThread.values());
    this.job.spend({ cost_usd: null, tokens: recorded.output > this.#stated.output ? recorded : this.#stated });
  }
}
