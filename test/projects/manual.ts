import { readFileSync } from "node:fs";

/** The fenced blocks of a page of the manual, in order. */
export function blocksOf(page: string) {
  const text = readFileSync(new URL(`../../docs/${page}`, import.meta.url), "utf8");
  return [...text.matchAll(/^```(\w+)\n([^]*?)^```$/gm)].map(([, language, code]) => ({ language, code: code! }));
}
