/**
 * One decision's copies of the rows of one table, and which of them it has changed. There is one copy of each row, so
 * a record that a rule holds always shows the changes made since.
 */
export class Tracked<Row extends object> {
  readonly #rows = new Map<string, Row>();
  readonly #changed = new Set<Row>();
  readonly #added = new Set<string>();
  readonly #asked = new Set<string>();

  constructor(private readonly keyOf: (row: Row) => string) {}

  get(key: string): Row | undefined {
    return this.#rows.get(key);
  }

  /** Complete only once every stored row that matches has been adopted. The queries see to that. */
  where(matches: (row: Row) => boolean): Row[] {
    return [...this.#rows.values()].filter(matches);
  }

  /** Copies stored rows in. One that is here already stays as it is, since it may have been changed. */
  adopt(stored: readonly Row[]): void {
    for (const row of stored) {
      const key = this.keyOf(row);
      if (!this.#rows.has(key)) this.#rows.set(key, { ...row });
    }
  }

  /** True only the first time for each question. What is stored does not change during a decision. */
  isFirstAsking(question: string): boolean {
    if (this.#asked.has(question)) return false;
    this.#asked.add(question);
    return true;
  }

  add(row: Row): void {
    this.#rows.set(this.keyOf(row), row);
    this.#added.add(this.keyOf(row));
    this.#changed.add(row);
  }

  wasAdded(key: string): boolean {
    return this.#added.has(key);
  }

  change(row: Row, patch: Partial<Row>): void {
    Object.assign(row, patch);
    this.#changed.add(row);
  }

  get changed(): Row[] {
    return [...this.#changed];
  }
}
