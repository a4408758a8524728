import { createHash } from "node:crypto";

/** The same seed gives the same throws. */
export class Dice {
  #throws = 0;

  constructor(private readonly seed: string) {}

  /** A whole number from 0 up to, but not including, `limit`. */
  below(limit: number) {
    this.#throws += 1;
    return createHash("sha256").update(`${this.seed}:${this.#throws}`).digest().readUInt32BE() % limit;
  }
}
