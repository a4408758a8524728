const anyOf = (...paths: string[]): RegExp => new RegExp(`^(/v\\d\\w*)?/(${paths.join("|")})$`);
const NAME = String.raw`[\w.@-]+`;

/** Each of these states what it has used in its own answer. */
const METERED = anyOf(
  "messages",
  "responses(/compact)?",
  `(deployments/${NAME}/)?(chat/completions|completions|embeddings)`,
  `(publishers/${NAME}/)?models/${NAME}:(generateContent|streamGenerateContent)`,
);
const COUNTING_TOKENS = anyOf("messages/count_tokens", "responses/input_tokens", `models/${NAME}:countTokens`);
const LISTING_MODELS = anyOf(`models(/${NAME})?`);

/**
 * What a request below a provider's base address is, or null if it is not passed on. The same key could also start
 * batches, whose cost no answer states, and read the account's files.
 */
export function kindOfEndpoint(method: string, path: string): "metered" | "free" | null {
  if (method === "GET") return LISTING_MODELS.test(path) ? "free" : null;
  if (method !== "POST") return null;
  if (METERED.test(path)) return "metered";
  return COUNTING_TOKENS.test(path) ? "free" : null;
}
