import type { RequestOf } from "@laneway/domain";

type SerialRange = NonNullable<RequestOf<"log">["drop"]>;

/** Keeps count of the chunks that are stored after a stream's head, and says which of them are no longer its newest. */
export class LogWindow {
  readonly #chunks: { serial: number; chars: number }[] = [];
  #chars = 0;

  constructor(private readonly keptChars: number) {}

  /** Returns the chunks that this one makes way for, if any. */
  add(serial: number, chars: number): SerialRange | undefined {
    this.#chunks.push({ serial, chars });
    this.#chars += chars;
    let dropped: SerialRange | undefined;
    for (let [oldest] = this.#chunks; oldest && this.#chars - oldest.chars >= this.keptChars; [oldest] = this.#chunks) {
      this.#chunks.shift();
      this.#chars -= oldest.chars;
      dropped = { from: dropped?.from ?? oldest.serial, to: oldest.serial };
    }
    return dropped;
  }
}
