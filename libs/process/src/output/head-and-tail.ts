import { firstChars, lastChars } from "./surrogates.ts";

/** Keeps the start and the end of a text of any length. Mask before writing: a cut may fall inside a secret. */
export class HeadAndTail {
  readonly #tailChars: number;
  #headRoom: number;
  #head = "";
  #tail = "";
  #charsAfterHead = 0;

  constructor(headChars: number, tailChars: number) {
    this.#headRoom = headChars;
    this.#tailChars = tailChars;
  }

  /** Returns the part that belongs to the head, which can be passed on at once. */
  write(text: string): string {
    const head = firstChars(text, this.#headRoom);
    this.#head += head;
    this.#headRoom = head.length < text.length ? 0 : this.#headRoom - head.length;
    this.#charsAfterHead += text.length - head.length;
    this.#tail += text.slice(head.length);
    // Trimming only at twice the size keeps small writes cheap.
    if (this.#tail.length > 2 * this.#tailChars) this.#tail = lastChars(this.#tail, this.#tailChars);
    return head;
  }

  /** What follows the head: a marker of what was cut, if anything, then the tail. */
  rest(): string {
    const tail = lastChars(this.#tail, this.#tailChars);
    const cut = this.#charsAfterHead - tail.length;
    return cut === 0 ? tail : `\n[... ${cut} ${cut === 1 ? "character" : "characters"} cut ...]\n${tail}`;
  }

  text(): string {
    return this.#head + this.rest();
  }
}
