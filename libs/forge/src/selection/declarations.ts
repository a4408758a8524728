export interface Declarations {
  dependsOn: number[];
  scope: string[];
}

const KEY = /^ {0,3}(?:(?:[-*+]|\d+[.)])\s+)?(\*\*|__|)(depends on|blocked by|scope)(:?)\1(:?)\s*(.*)$/i;
const REFERENCES = /^#\d+\b(?:(?:[\s,&]|and\b)+#\d+\b)*/i;
const FENCE = /^\s*(`{3,}(?!.*`)|~{3,})(.*)$/;

/** The lines that a reader sees as the author's own words: not code, and not hidden in a comment. */
function proseLines(body: string): string[] {
  let fence: string | undefined;
  const lines = body.split(/\r\n?|\n/).filter((line) => {
    const [, marks, rest] = FENCE.exec(line) ?? [];
    if (fence === undefined) fence = marks;
    else if (marks?.startsWith(fence) && rest?.trim() === "") fence = undefined;
    return fence === undefined && marks === undefined;
  });
  return lines
    .join("\n")
    .replaceAll(/^ {0,3}<!--[^]*?(-->|$(?![^]))/gm, "")
    .split("\n");
}

/** Entries are in backticks, or else parted by spaces and by commas outside braces. */
function scopeEntries(text: string): string[] {
  const quoted = [...text.matchAll(/`([^`]+)`/g)].map(([, entry = ""]) => entry.trim());
  if (quoted.length > 0) return quoted;
  const words = (text.match(/(?:\{[^{}]*\}|[^\s,])+/g) ?? []).filter((word) => !/^(and|&)$/i.test(word));
  // "Scope: a small change" describes the work. It names no file.
  const isProse = /[^\s,]\s+[^\s,]/.test(text) && words.some((word) => !/[/*]|\.\w/.test(word));
  return isProse ? [] : words;
}

export function declarationsOf({ number, body }: { number: number; body: string }): Declarations {
  const dependsOn: number[] = [];
  const scope: string[] = [];
  for (const line of proseLines(body)) {
    const [, , key = "", inner, outer, rest = ""] = KEY.exec(line) ?? [];
    if (key.toLowerCase() !== "scope") dependsOn.push(...(REFERENCES.exec(rest)?.[0].match(/\d+/g) ?? []).map(Number));
    else if (inner || outer || /^\S*[/*.`]/.test(rest)) scope.push(...scopeEntries(rest.trim()));
  }
  return { dependsOn: [...new Set(dependsOn)].filter((other) => other !== number), scope: [...new Set(scope)] };
}
