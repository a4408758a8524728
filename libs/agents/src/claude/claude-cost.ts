import type { Prices, Tokens } from "@laneway/domain";
import { sumTokens } from "../spending.ts";

const COST = /cost:\s*\$(\d[\d,]*\.\d+)/i;
const USAGE_OF_A_MODEL =
  /([\d.]+[km]?) input, ([\d.]+[km]?) output, ([\d.]+[km]?) cache read, ([\d.]+[km]?) cache write/g;
const UNITS: Readonly<Record<string, number>> = { k: 1e3, m: 1e6 };

/**
 * Reads Claude Code's answer on what its session has cost. Its tokens include those of the requests that the stream
 * does not show, such as the summary of a web page. Null for any other text.
 */
export function readCostStatement(text: string): { costUsd: number; tokens: Tokens } | null {
  const amount = COST.exec(text)?.[1];
  if (amount === undefined) return null;
  const byModel = [...text.matchAll(USAGE_OF_A_MODEL)].map((match) => {
    const [input = 0, output = 0, cached = 0, written = 0] = match.slice(1).map(atLeast);
    return { input: input + written, output, cached };
  });
  return { costUsd: Number(amount.replaceAll(",", "")), tokens: sumTokens(byModel) };
}

/** The smallest count that is rounded to a text such as "1.2k". */
function atLeast(rounded: string): number {
  const unit = UNITS[rounded.slice(-1)];
  return unit === undefined ? Number(rounded) : Math.round((Number.parseFloat(rounded) - 0.05) * unit);
}

/** Rough prices by family. They count only for tokens that Claude Code has not priced itself, such as its shell's. */
export function claudeListPrices(model: string): Prices {
  if (model.includes("haiku")) return { input: 1, output: 5, cached: 0.1 };
  if (model.includes("sonnet")) return { input: 3, output: 15, cached: 0.3 };
  return { input: 5, output: 25, cached: 0.5 };
}
