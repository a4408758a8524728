/** Whether a cut before `index` would leave half a character on each side, which Postgres refuses in JSON. */
function splitsCharacter(text: string, index: number): boolean {
  return (text.codePointAt(index - 1) ?? 0) > 0xffff;
}

/** At most `chars` UTF-16 units from the start, in whole characters. */
export function firstChars(text: string, chars: number): string {
  return text.slice(0, splitsCharacter(text, chars) ? chars - 1 : chars);
}

/** At most `chars` UTF-16 units from the end, in whole characters. */
export function lastChars(text: string, chars: number): string {
  const start = Math.max(0, text.length - chars);
  return text.slice(splitsCharacter(text, start) ? start + 1 : start);
}
