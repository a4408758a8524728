/**
 * Wildcard matching over any sequence. A glob needs it twice: for the characters of a name, where the star is `*`,
 * and for the names of a path, where the star is `**`.
 */

type Fits = (left: string, right: string) => boolean;

/**
 * Whether `pattern` spans all of `subject`. Only the latest star is ever retried, so the work is at most the product
 * of the two lengths.
 */
export function spans(pattern: readonly string[], subject: readonly string[], star: string, fits: Fits): boolean {
  let next = 0;
  let retry: { next: number; at: number } | null = null;
  for (let at = 0, item = subject[0]; item !== undefined; item = subject[at]) {
    const wanted = pattern[next];
    if (wanted === star) retry = { next: ++next, at };
    else if (wanted !== undefined && fits(wanted, item)) {
      next++;
      at++;
    } else if (retry) {
      next = retry.next;
      at = ++retry.at;
    } else return false;
  }
  while (pattern[next] === star) next++;
  return next === pattern.length;
}

/**
 * Whether one sequence matches both patterns; `meet` must be symmetric. When each has a star, only their ends can
 * disagree, since the stars of one absorb the middle of the other.
 */
export function intersect(a: readonly string[], b: readonly string[], star: string, meet: Fits): boolean {
  if (!b.includes(star)) return spans(a, b, star, meet);
  if (!a.includes(star)) return spans(b, a, star, meet);
  const agreeUpToStar = (start: number, step: number): boolean => {
    for (let at = start; ; at += step) {
      const [left = star, right = star] = [a.at(at), b.at(at)];
      if (left === star || right === star) return true;
      if (!meet(left, right)) return false;
    }
  };
  return agreeUpToStar(0, 1) && agreeUpToStar(-1, -1);
}
