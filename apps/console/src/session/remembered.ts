type Name = "token" | "theme";

/** A browser may refuse its storage to a page. The console then works, and forgets on a reload. */
export function recall(name: Name): string | null {
  try {
    return localStorage.getItem(`laneway.${name}`);
  } catch {
    return null;
  }
}

export function remember(name: Name, value: string | null): void {
  try {
    if (value === null) localStorage.removeItem(`laneway.${name}`);
    else localStorage.setItem(`laneway.${name}`, value);
  } catch {
    // See above.
  }
}
