import { randomUUID } from "node:crypto";
import type { Usage } from "@laneway/domain";
import { z } from "zod";
import { sumTokens } from "../spending.ts";

const ANSWER_MS = 10_000;

const count = z.number().min(0).catch(0);
const sessionsSchema = z.array(
  z.object({
    cost: count,
    tokens: z.object({ input: count, output: count, reasoning: count, cache: z.object({ read: count, write: count }) }),
  }),
);
const retrySchema = z.object({ type: z.literal("retry"), attempt: z.number(), message: z.string(), next: z.number() });
export type Retry = z.output<typeof retrySchema>;

/**
 * The HTTP server that `opencode acp` runs on loopback. Through the protocol, opencode states only its last request's
 * tokens, and waits for a provider without a word.
 */
export class OpencodeServer {
  readonly password = randomUUID();

  constructor(readonly port: number) {}

  /** Null until a model has answered. Subagents have sessions of their own. */
  async usage(): Promise<Usage | null> {
    const sessions = sessionsSchema.parse(await this.#get("/session"));
    const tokens = sumTokens(
      sessions.map(({ tokens: { input, output, reasoning, cache } }) => ({
        input: input + cache.write,
        output: output + reasoning,
        cached: cache.read,
      })),
    );
    // It says 0 for a model whose prices it does not know.
    const cost = sessions.reduce((sum, session) => sum + session.cost, 0);
    return tokens.input + tokens.output > 0 ? { cost_usd: cost > 0 ? cost : null, tokens } : null;
  }

  async retry(): Promise<Retry | undefined> {
    const statuses = z.record(z.string(), z.unknown()).parse(await this.#get("/session/status"));
    return Object.values(statuses).flatMap((status) => retrySchema.safeParse(status).data ?? [])[0];
  }

  async #get(path: string): Promise<unknown> {
    const response = await fetch(`http://127.0.0.1:${this.port}${path}`, {
      headers: { authorization: `Basic ${btoa(`opencode:${this.password}`)}` },
      signal: AbortSignal.timeout(ANSWER_MS),
    });
    return response.json();
  }
}
