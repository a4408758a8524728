import { oneLine } from "@laneway/domain";

const ZERO_WIDTH_SPACE = "\u200b";
/** The starts of a mention, of each form of reference, and of an HTML comment such as Laneway's markers. */
const TRIGGERS = /@(?=\w)|[#!](?=\d)|\bGH-(?=\d)|\/(?:issues|pulls?)\/(?=\d)|<!(?=--)/gi;

/** Code marks alone would not do: a squash merge turns a description into a commit message, where they mean nothing. */
export function defused(text: string, most: number): string {
  const cut = text.length > most ? `${text.slice(0, most)}…` : text;
  return cut
    .toWellFormed()
    .replaceAll(/(?![\n\t])\p{Cc}/gu, "")
    .replaceAll(TRIGGERS, `$&${ZERO_WIDTH_SPACE}`);
}

function ticksAround(text: string, least: number): string {
  return "`".repeat(Math.max(least, ...(text.match(/`+/g) ?? []).map(({ length }) => length + 1)));
}

/** Untrusted text as a block that mentions nobody, closes nothing and renders as it is. */
export function quoteBlock(text: string, most = 4000): string {
  const safe = defused(text.trim(), most);
  const fence = ticksAround(safe, 3);
  return `${fence}text\n${safe}\n${fence}`;
}

/** The same within a line. */
export function quoteInline(text: string, most = 200): string {
  const safe = defused(oneLine(text), most);
  const ticks = ticksAround(safe, 1);
  return ticks.length > 1 ? `${ticks} ${safe} ${ticks}` : `${ticks}${safe}${ticks}`;
}
