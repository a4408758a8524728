import type { Act, Page } from "@laneway/api";
import { clip, table } from "../terminal/layout.ts";
import { colors } from "../terminal/output.ts";
import { plainLine } from "../terminal/plain-text.ts";
import { UNKNOWN } from "./figures.ts";

export function actsView({ items, next }: Page<Act>): string {
  if (items.length === 0) return "Nothing of that kind has been done.";
  const rows = items.map(({ at, actor, type, run, task, message }) => [
    `${at.slice(0, 19)}Z`,
    plainLine(actor),
    plainLine(type),
    run ?? UNKNOWN,
    plainLine(task ?? UNKNOWN),
    clip(plainLine(message ?? ""), 64),
  ]);
  const headings = ["WHEN", "WHO", "DID", "RUN", "TASK", "WHAT"].map(colors.dim);
  return [...table([headings, ...rows]), ...(next === null ? [] : ["… and older ones: raise --limit"])].join("\n");
}
