/** Says that something has changed at the gateway, so whatever is on the page should be read again. */
export class News {
  /** Lets a reader tell whether there was news while it was busy. */
  count = 0;
  /** Lets a reader tell whether the gateway has answered any other while it waited. */
  answers = 0;
  readonly #waiting = new Set<() => void>();

  tell(): void {
    this.count += 1;
    for (const wake of this.#waiting) wake();
  }

  /** Resolves on the next news, or after `limitMs`. */
  next(limitMs: number): Promise<void> {
    return new Promise((resolve) => {
      const wake = (): void => {
        clearTimeout(timer);
        this.#waiting.delete(wake);
        resolve();
      };
      const timer = setTimeout(wake, limitMs);
      this.#waiting.add(wake);
    });
  }
}
