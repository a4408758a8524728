/**
 * The search for a green prefix of a stack that is followed by a red one. It yields each length to check, the whole
 * stack first, and is told whether that was green. It returns a length that was green (or 0) and whose next was not.
 */
export function* longestGreenPrefix(length: number): Generator<number, number, boolean> {
  if (length === 0 || (yield length)) return length;
  let green = 0;
  let red = length;
  while (red - green > 1) {
    const middle = Math.floor((green + red) / 2);
    if (yield middle) green = middle;
    else red = middle;
  }
  return green;
}
