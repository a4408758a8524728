import { readFileSync } from "node:fs";

/** What `recorder/record.sh` has recorded from the released code. It is never edited. */
export function recorded(name: "rows" | "messages") {
  const text = readFileSync(new URL(`released-${name}.jsonl`, import.meta.url), "utf8");
  return text
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
}
