const MAX_EDITS = 3;

/** Insertions, deletions, changes and swaps of neighbours. Past `limit`, it only says that there are more. */
function editsBetween(a: string, b: string, limit: number): number {
  if (Math.abs(a.length - b.length) > limit) return Infinity;
  let same = 0;
  while (same < a.length && a[same] === b[same]) same++;
  const [left, right] = [a.slice(same), b.slice(same)];
  if (left === "" || right === "") return left.length + right.length;
  if (limit === 0) return Infinity;
  const after = (skipLeft: number, skipRight: number): number =>
    1 + editsBetween(left.slice(skipLeft), right.slice(skipRight), limit - 1);
  const swapped = left[0] === right[1] && left[1] === right[0];
  return Math.min(after(1, 1), after(1, 0), after(0, 1), swapped ? after(2, 2) : Infinity);
}

function simplify(word: string): string {
  return word.toLowerCase().replace(/[-_ ]/g, "");
}

/** The known word that `word` is most likely a slip for, or null when none is close. */
export function nearest(word: string, known: Iterable<string>): string | null {
  const written = simplify(word);
  let limit = Math.min(MAX_EDITS, Math.ceil(written.length / 3));
  let closest: string | null = null;
  let sameStart: string | null = null;
  for (const candidate of known) {
    const simple = simplify(candidate);
    const edits = editsBetween(written, simple, limit);
    if (edits === 0) return candidate;
    if (edits <= limit) [closest, limit] = [candidate, edits - 1];
    if (written.length >= 3 && simple.startsWith(written.slice(0, 5))) sameStart ??= candidate;
  }
  return closest ?? sameStart;
}
