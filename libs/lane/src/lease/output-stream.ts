import type { LogStream } from "@laneway/domain";
import { HeadAndTail, type Masker, type MaskingStream } from "@laneway/process";
import type { Lease } from "./lease.ts";
import { LogWindow } from "./log-window.ts";

/** What is stored of one stream. The head stays, and the tail moves on as more is written. */
export const HEAD_CHARS = 2 * 1024 * 1024;
const TAIL_CHARS = 256 * 1024;
const CHUNK_CHARS = 64 * 1024;
const GATHER_MS = 200;
/** At most one tail is sent in this time, which bounds what a flood of output costs the database. */
const TAIL_GATHER_MS = 1000;

/** What one worktree's programs write to. */
export interface Output {
  /** Each pipe is masked apart, since another's output could fall in the middle of a secret. */
  source(): (text: string) => void;
  /** Once their program has ended, what the sources have held back cannot become a secret any more. */
  endSources(): void;
  /** Text that is complete in itself. */
  write(text: string): void;
  /** Sends all that is left. */
  close(): Promise<void>;
}

/** Sends masked text to the scheduler, in order. However much is written, or however long an outage, memory is flat. */
export class OutputStream {
  readonly #head = new HeadAndTail(HEAD_CHARS, 0);
  readonly #storedTail = new LogWindow(TAIL_CHARS);
  readonly #sourcesOfOutputs: MaskingStream[][] = [];
  #unsentHead = "";
  #unsentTail = new HeadAndTail(0, TAIL_CHARS);
  #serial = 0;
  #timer: NodeJS.Timeout | undefined;
  #sending = Promise.resolve();

  constructor(
    private readonly lease: Lease,
    private readonly stream: LogStream,
    private readonly masker: Masker,
  ) {}

  /** Programs in two worktrees run at the same time, so each worktree ends only its own sources. */
  output(): Output {
    const sources: MaskingStream[] = [];
    this.#sourcesOfOutputs.push(sources);
    return {
      source: () => {
        const masking = this.masker.stream();
        sources.push(masking);
        return (text) => this.#append(masking.write(text));
      },
      endSources: () => this.#end(sources),
      write: (text) => this.write(text),
      close: () => this.close(),
    };
  }

  write(text: string): void {
    this.#append(this.masker.mask(text));
  }

  async close(): Promise<void> {
    for (const sources of this.#sourcesOfOutputs) this.#end(sources);
    await this.#flush();
  }

  #end(sources: MaskingStream[]): void {
    for (const source of sources.splice(0)) this.#append(source.end());
  }

  #append(text: string): void {
    if (text === "") return;
    const head = this.#head.write(text);
    this.#unsentHead += head;
    this.#unsentTail.write(text.slice(head.length));
    this.#timer ??= setTimeout(() => void this.#flush(), head === "" ? TAIL_GATHER_MS : GATHER_MS);
  }

  #flush(): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    // A log that cannot be stored must not cost the lane its result.
    this.#sending = this.#sending.then(() => this.#send()).catch(() => undefined);
    return this.#sending;
  }

  async #send(): Promise<void> {
    const head = this.#unsentHead;
    const tail = this.#unsentTail.rest();
    this.#unsentHead = "";
    this.#unsentTail = new HeadAndTail(0, TAIL_CHARS);

    const { stream } = this;
    for (const text of chunksOf(head)) await this.lease.ask("log", { stream, serial: ++this.#serial, text });
    for (const text of chunksOf(tail)) {
      const serial = ++this.#serial;
      await this.lease.ask("log", { stream, serial, text, drop: this.#storedTail.add(serial, text.length) });
    }
  }
}

function* chunksOf(text: string): Generator<string> {
  let rest = text;
  while (rest !== "") {
    const splitsPair = (rest.codePointAt(CHUNK_CHARS - 1) ?? 0) > 0xffff;
    const chunk = rest.slice(0, splitsPair ? CHUNK_CHARS - 1 : CHUNK_CHARS);
    rest = rest.slice(chunk.length);
    yield chunk;
  }
}
