import { createHash } from "node:crypto";
import { LONGEST_ANSWER, type Answer } from "@laneway/domain";

/** Keeps the start of an answer of any length, and the length and digest of all of it. */
export class AnswerKeeper {
  readonly #hash = createHash("sha256");
  #start = "";
  #length = 0;

  write(text: string): void {
    this.#hash.update(text);
    this.#length += text.length;
    this.#start += text.slice(0, LONGEST_ANSWER - this.#start.length);
  }

  answer(): Answer {
    const text = this.#start.replace(/[\uD800-\uDBFF]$/, "");
    return { text, length: this.#length, digest: this.#hash.digest("hex"), cut: this.#length > text.length };
  }
}
