import { Writable } from "node:stream";

/** Takes input before the child exists. A program is free not to read it, so a broken pipe is no error. */
export class InputRelay {
  readonly input: Writable;
  #connect: (pipe: Writable | undefined) => void = () => {};

  constructor() {
    const connected = new Promise<Writable | undefined>((resolve) => (this.#connect = resolve));
    this.input = new Writable({
      write(chunk: Buffer, _encoding, done) {
        void connected.then((pipe) => (pipe?.writable ? pipe.write(chunk, () => done()) : done()));
      },
      // Also reached after `end()`, once everything has been written.
      destroy(_error, done) {
        void connected.then((pipe) => pipe?.end(() => pipe.destroy()));
        done(null);
      },
    });
  }

  /** Only the first call counts. With no pipe, the input is dropped. */
  connect(pipe?: Writable): void {
    this.#connect(pipe?.on("error", () => {}));
  }
}
