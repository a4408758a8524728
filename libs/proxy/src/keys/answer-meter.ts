import { StringDecoder } from "node:string_decoder";
import type { Tokens } from "@laneway/domain";
import { createParser } from "eventsource-parser";
import { usageStatedIn } from "./stated-usage.ts";

/** Far more than a model writes in one answer. A longer one is charged by its size. */
const LONGEST_WHOLE_ANSWER_CHARS = 8 * 1024 * 1024;
const BYTES_PER_TOKEN = 4;
/** An event of a stream usually holds a token or two, amid its framing. */
const TOKENS_PER_EVENT = 2;
const NO_TOKENS: Tokens = { input: 0, output: 0, cached: 0 };

/** Gets a growth of an answer's usage, and the model if the answer has named it. */
export type OnSpending = (added: Tokens, model: string | undefined) => void;

/**
 * Reads one answer as it passes. Of a stream it keeps only the event that is not complete yet. Some providers state the
 * usage in every event, and each telling costs a scheduler a transaction. So it tells the first, and the rest in `flush`.
 */
export class AnswerMeter {
  readonly #decoder = new StringDecoder("utf8");
  readonly #events = createParser({ onEvent: ({ data }) => this.#readEvent(data) });
  #eventCount = 0;
  #whole = "";
  #bytes = 0;
  #counted: Tokens | null = null;
  #told: Tokens | null = null;
  #model: string | undefined;

  constructor(
    private readonly isStream: boolean,
    private readonly onSpending: OnSpending,
  ) {}

  write(chunk: Buffer): void {
    this.#bytes += chunk.length;
    if (this.isStream) this.#events.feed(this.#decoder.write(chunk));
    else if (this.#whole.length < LONGEST_WHOLE_ANSWER_CHARS) this.#whole += this.#decoder.write(chunk);
  }

  /** For an answer that has come to its end. One that has stated no usage is estimated, since a request can ask for that. */
  end(requestBytes: number): void {
    if (this.isStream) this.#events.feed("\n\n");
    else this.#read(this.#whole);
    if (this.#counted !== null) return;
    const output = this.isStream ? this.#eventCount * TOKENS_PER_EVENT : Math.ceil(this.#bytes / BYTES_PER_TOKEN);
    this.#count({ input: Math.ceil(requestBytes / BYTES_PER_TOKEN), output, cached: 0 });
  }

  /** Call it last, also for an answer that has broken off. */
  flush(): void {
    const [now, before] = [this.#counted, this.#told ?? NO_TOKENS];
    if (now === null || now === before) return;
    this.#told = now;
    const added = {
      input: now.input - before.input,
      output: now.output - before.output,
      cached: now.cached - before.cached,
    };
    this.onSpending(added, this.#model);
  }

  #readEvent(json: string): void {
    this.#eventCount += 1;
    this.#read(json);
  }

  #read(json: string): void {
    for (const { usage, model } of usageStatedIn(json)) {
      this.#model ??= model;
      this.#count(usage);
    }
  }

  /** Each statement is a total so far, and may leave out what an earlier one has said. */
  #count(stated: Tokens): void {
    const before = this.#counted ?? NO_TOKENS;
    const cached = Math.max(before.cached, stated.cached);
    const output = Math.max(before.output, stated.output);
    // Gemini tells which part of the input was cached only in its last event.
    const input = Math.max(before.input + before.cached, stated.input + stated.cached, cached) - cached;
    this.#counted = { input, output, cached };
    if (this.#told === null) this.flush();
  }
}
