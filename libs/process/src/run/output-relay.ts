import { PassThrough, type Readable } from "node:stream";
import { finished } from "node:stream/promises";

const ESCAPED_WRITER_WAIT_MS = 250;
const STALLED_READER_WAIT_MS = 2000;
const OPENING_CHARS = 2000;

/** Stands between a child's pipe and its reader, so that the output ends cleanly whoever holds the pipe. */
export class OutputRelay {
  readonly output = new PassThrough();
  /** The start of the output, where a launcher says why it failed. */
  opening = "";
  #source: Readable | undefined;
  #writersDead = false;

  connect(source: Readable | null): void {
    if (!source) return;
    this.#source = source;
    source.on("error", () => {});
    source.on("data", (chunk: Buffer) => {
      if (this.opening.length < OPENING_CHARS) this.opening += chunk.toString("utf8", 0, OPENING_CHARS);
      if (this.output.writable && !this.output.write(chunk) && !this.#writersDead) source.pause();
    });
    this.output.on("drain", () => source.resume()).on("close", () => source.resume());
  }

  /** Called once the writers are dead. What is left then fits in the pipe, so it needs no back-pressure. */
  async finish(): Promise<void> {
    this.#writersDead = true;
    if (this.#source) {
      await endOf(this.#source.resume(), ESCAPED_WRITER_WAIT_MS);
      this.#source.destroy();
    }
    this.output.end();
    const hasReader = this.output.readableFlowing !== null;
    if (hasReader) await endOf(this.output, STALLED_READER_WAIT_MS);
  }
}

function endOf(stream: Readable, patienceMs: number): Promise<void> {
  return new Promise((resolve) => {
    // After a busy spell timers run before I/O: one more turn lets what is already in the pipe arrive.
    const timer = setTimeout(() => setImmediate(resolve), patienceMs);
    const done = (): void => {
      clearTimeout(timer);
      resolve();
    };
    finished(stream, { writable: false }).then(done, done);
  });
}
