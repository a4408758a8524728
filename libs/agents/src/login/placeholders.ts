import { randomBytes } from "node:crypto";
import type { AgentSettings } from "../home/needs.ts";

/** A text of this length does not turn up by chance. A local server's key may be a plain word, such as its own name. */
const UNMISTAKABLE_CHARS = 16;
const BEFORE_A_KEY = String.raw`(?<=(?:key|token|secret|authorization)["']?\s*[:=]\s*["']?|Bearer )`;

/** A new placeholder for each key. */
export function placeholdersFor(keys: readonly string[]): Map<string, string> {
  // The longest go first, since one key may be a part of another.
  const longestFirst = keys.toSorted((a, b) => b.length - a.length);
  return new Map(longestFirst.map((key) => [key, `laneway-placeholder-${randomBytes(24).toString("hex")}`]));
}

/** The same settings, with each key replaced wherever it stands. */
export function withPlaceholders(settings: AgentSettings, placeholders: ReadonlyMap<string, string>): AgentSettings {
  const replaceKeys = (text: string): string => {
    let replaced = placeholders.get(text) ?? text;
    for (const [key, placeholder] of placeholders) replaced = replaced.replaceAll(patternOf(key), placeholder);
    return replaced;
  };
  const inEach = (texts: Readonly<Record<string, string>>): Record<string, string> =>
    Object.fromEntries(Object.entries(texts).map(([name, text]) => [name, replaceKeys(text)]));
  return { ...settings, variables: inEach(settings.variables), files: inEach(settings.files) };
}

function patternOf(key: string): string | RegExp {
  if (key.length >= UNMISTAKABLE_CHARS) return key;
  return new RegExp(`${BEFORE_A_KEY}${key.replaceAll(/\W/g, "\\$&")}(?![\\w-])`, "gi");
}
