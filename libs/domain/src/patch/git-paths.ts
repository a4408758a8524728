const ESCAPES: Record<string, string> = { a: "\x07", b: "\b", t: "\t", n: "\n", v: "\v", f: "\f", r: "\r" };
const ESCAPE = /((?:\\[0-7]{3})+)|\\(.)/g;

/** Git puts a path in quotes if it holds anything unusual, and then spells each byte outside ASCII in octal. */
export function unquotePath(text: string): string {
  if (!text.startsWith('"')) return text;
  return text.slice(1, -1).replace(ESCAPE, (_, octals: string | undefined, letter: string) => {
    if (octals === undefined) return ESCAPES[letter] ?? letter;
    const bytes = octals.split("\\").slice(1);
    return new TextDecoder().decode(Uint8Array.from(bytes, (digits) => Number.parseInt(digits, 8)));
  });
}

/**
 * Takes what follows `diff --git `. A path may hold spaces, but both halves name the same one, so the middle parts them.
 * That is not so for a renamed file, whose paths are on later lines.
 */
export function pathInHeader(bothPaths: string): string {
  const secondHalf = bothPaths.slice(Math.ceil(bothPaths.length / 2));
  return unquotePath(secondHalf).slice("b/".length);
}
