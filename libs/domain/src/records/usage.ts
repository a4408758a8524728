import { z } from "zod";

const count = z.number().min(0);
const tokensSchema = z.object({ input: count, output: count, cached: count });
export type Tokens = z.infer<typeof tokensSchema>;

/** What agents have spent. What is unknown is null, never 0. `input` leaves out the `cached` tokens. */
export const usageSchema = z.object({ cost_usd: count.nullable(), tokens: tokensSchema.nullable() });
export type Usage = z.infer<typeof usageSchema>;

export const NO_USAGE: Usage = { cost_usd: null, tokens: null };

/** `total`, once one of its parts has grown from `before` to `after`. */
export function growUsage(total: Usage, before: Usage, after: Usage): Usage {
  const grow = (of: (usage: Usage) => number | null | undefined): number =>
    (of(total) ?? 0) - (of(before) ?? 0) + (of(after) ?? 0);
  return {
    // Rounded to a billionth of a dollar, so that 0.1 and 0.2 make 0.3.
    cost_usd: after.cost_usd === null ? total.cost_usd : Number(grow((usage) => usage.cost_usd).toFixed(9)),
    tokens:
      after.tokens === null
        ? total.tokens
        : {
            input: grow((usage) => usage.tokens?.input),
            output: grow((usage) => usage.tokens?.output),
            cached: grow((usage) => usage.tokens?.cached),
          },
  };
}
