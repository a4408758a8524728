// What a script of package.json does, as far as its text shows.
import type { Manifest } from "./manifest.ts";

const CALLS_SCRIPT = /\b(?:npm|pnpm|yarn|bun)\s+(?:run\s+)?([\w:.-]+)/g;
const WATCH_FLAG = /\s--watch(?:All|-all)?(?:=true)?(?=\s|$)/g;
const ASKS_TO_WATCH =
  /\s--watch(?:All|-all)?(?:=true)?(?=\s|$)|\b(?:nodemon|chokidar|onchange)\b|\bvitest\s+(?:watch|dev)\b|\b(?:tsc|mocha|ava|vitest)\b[^&|;]*\s-w\b|\b(?:cypress open|playwright test[^&|;]*--ui)\b/;
const TOLD_TO_END = /\b(?:CI=(?:true|1)|vitest\s+run)\b|--(?:run|no-watch|single-run|watch(?:All)?[= ]false)\b/;

/** Test runners that watch unless they are told otherwise, each with the flag that tells it. */
const WATCH_BY_DEFAULT = [
  { program: /(?:^|\s)vitest(?:\s|$)/, flag: "--run" },
  { program: /\b(?:react-scripts|craco|react-app-rewired) test\b/, flag: "--watchAll=false" },
  { program: /\bng test\b/, flag: "--watch=false" },
  { program: /\bkarma start\b/, flag: "--single-run" },
];

/** The script's text, followed by that of the scripts that it calls. Empty when there is no such script. */
export function textOfScript({ scripts }: Manifest, name: string): string {
  const names = new Set([name]);
  const texts: string[] = [];
  for (const each of names) {
    const text = Object.hasOwn(scripts, each) ? scripts[each] : undefined;
    if (!text) continue;
    texts.push(text);
    for (const [, called = ""] of text.matchAll(CALLS_SCRIPT)) names.add(called);
  }
  return texts.join(" ; ");
}

/** Such as the one that `npm init` writes, which always fails. */
export function isPlaceholder(text: string): boolean {
  return text.split(/&&|;/).every((command) => /^\s*(?:echo\b[^|>]*|exit(?:\s+\d+)?|true|false|:)?\s*$/.test(command));
}

export function watches(text: string): boolean {
  if (ASKS_TO_WATCH.test(text)) return true;
  return !TOLD_TO_END.test(text) && WATCH_BY_DEFAULT.some(({ program }) => program.test(text));
}

export function changesFiles(text: string): boolean {
  if (/\s--(?:write|fix|apply)\b|\bprettier\b[^&|;]*\s-w\b|\bdprint fmt\b/.test(text)) return true;
  return /\b(?:oxfmt|deno fmt)\b/.test(text) && !/\s--check\b/.test(text);
}

/** Prettier and Biome only report or print, unless they are told to write. */
export function onlyReports(text: string): boolean {
  return !changesFiles(text) && /\s--(?:check|list-different)\b|\b(?:prettier|biome|dprint)\b/.test(text);
}

/** For a script that is one watching command: a flag that ends it, or else the command without its own flag. */
export function wayToRunOnce(text: string): { flag: string } | { command: string } | undefined {
  if (/[&|;]/.test(text)) return undefined;
  if (!ASKS_TO_WATCH.test(text)) return WATCH_BY_DEFAULT.find(({ program }) => program.test(text));
  const command = text.replace(WATCH_FLAG, "").replace(/\bvitest(?:\s+(?:watch|dev|run))?(?=\s|$)/, "vitest run");
  const setsVariable = /^\w+=/.test(command);
  return watches(command) || setsVariable ? undefined : { command };
}
