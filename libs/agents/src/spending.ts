import type { AgentSpec, Prices, Tokens, Usage } from "@laneway/domain";

/** Roughly how the providers price the kinds of token against each other. */
const RELATIVE_PRICES: Prices = { input: 1, output: 5, cached: 0.1 };

/**
 * What one run of an agent has spent, from two witnesses. The agent knows its model's prices, but not what its shell has
 * sent. The proxy sees every request, but only its tokens. Both see the agent's own requests, so they are never added:
 * the agent's cost stands, and only the tokens that it has not reported are priced on top.
 */
export class Spending {
  #reported: Usage = { cost_usd: null, tokens: null };
  #metered: Tokens | null = null;
  /** Of the metered tokens, at the plan's prices or at list prices. Null where neither is known. */
  #meteredCostUsd: number | null = null;
  readonly #prices: Prices | undefined;

  constructor(
    agent: AgentSpec,
    private readonly onChange: (total: Usage) => void,
    private readonly listPrices?: (model: string) => Prices,
  ) {
    this.#prices = "prices" in agent ? agent.prices : undefined;
  }

  /** The agent's own total so far. */
  reported(usage: Usage): void {
    this.#reported = usage;
    this.onChange(this.#total());
  }

  /** What the proxy has seen one answer grow by. */
  metered(added: Tokens, model = ""): void {
    this.#metered = sumTokens([this.#metered ?? sumTokens([]), added]);
    const prices = this.#prices ?? this.listPrices?.(model);
    if (prices) this.#meteredCostUsd = (this.#meteredCostUsd ?? 0) + costOf(added, prices);
    this.onChange(this.#total());
  }

  #total(): Usage {
    const { cost_usd, tokens: reported } = this.#reported;
    const metered = this.#metered;
    const tokens = metered && reported ? mostTokens(metered, reported) : (metered ?? reported);
    if (cost_usd === null)
      return { cost_usd: tokens && this.#prices ? costOf(tokens, this.#prices) : this.#meteredCostUsd, tokens };
    // Without the tokens that a cost is for, nothing says what it leaves out.
    if (metered === null || reported === null)
      return { cost_usd: Math.max(cost_usd, this.#meteredCostUsd ?? 0), tokens };

    const unreported = costOf(tokensSince(reported, metered), RELATIVE_PRICES);
    if (unreported === 0) return { cost_usd, tokens };
    const [knownCostUsd, knownTokens] =
      this.#meteredCostUsd === null ? [cost_usd, reported] : [this.#meteredCostUsd, metered];
    const knownWeight = costOf(knownTokens, RELATIVE_PRICES);
    return { cost_usd: cost_usd + (knownWeight > 0 ? (knownCostUsd * unreported) / knownWeight : 0), tokens };
  }
}

function costOf({ input, output, cached }: Tokens, prices: Prices): number {
  return (input * prices.input + output * prices.output + cached * (prices.cached ?? prices.input)) / 1e6;
}

export function sumTokens(parts: Iterable<Tokens>): Tokens {
  const sum = { input: 0, output: 0, cached: 0 };
  for (const { input, output, cached } of parts) {
    sum.input += input;
    sum.output += output;
    sum.cached += cached;
  }
  return sum;
}

/** For two counts of the same requests, either of which may be behind. */
export function mostTokens(one: Tokens, other: Tokens): Tokens {
  return sumTokens([one, tokensSince(one, other)]);
}

/** What a total has grown by. */
export function tokensSince(before: Tokens, total: Tokens): Tokens {
  return {
    input: Math.max(0, total.input - before.input),
    output: Math.max(0, total.output - before.output),
    cached: Math.max(0, total.cached - before.cached),
  };
}
