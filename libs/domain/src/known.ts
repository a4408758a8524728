/** For a value that the life cycle has set by now. Its absence is a bug, and must not pass in silence. */
export function known<T>(value: T | null | undefined, what: string): T {
  if (value === null || value === undefined) throw new Error(`Expected ${what} to be known by now`);
  return value;
}
