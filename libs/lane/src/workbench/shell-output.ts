import {
  HeadAndTail,
  readText,
  type Exit,
  type Masker,
  type MaskingStream,
  type RunningProcess,
} from "@laneway/process";

/** Compilers put the cause first, and test runners last. */
const OUTPUT_HEAD_CHARS = 4000;
const OUTPUT_TAIL_CHARS = 12_000;
const LONGEST_LAST_LINE = 200;

/** The start and the end of what a program prints on both of its streams, masked. */
export class ShellOutput {
  readonly #kept = new HeadAndTail(OUTPUT_HEAD_CHARS, OUTPUT_TAIL_CHARS);
  readonly #maskings: MaskingStream[];

  /** `listen` is called once for each stream. The function that it returns hears that stream's text, unmasked. */
  constructor(program: RunningProcess, masker: Masker, listen?: () => (text: string) => void) {
    this.#maskings = [program.stdout, program.stderr].map((stream) => {
      const masking = masker.stream();
      const hear = listen?.();
      readText(stream, (text) => {
        hear?.(text);
        this.#kept.write(masking.write(text));
      });
      return masking;
    });
  }

  /** While the program runs, this lacks the last characters if they could be the start of a secret. */
  soFar(): string {
    return this.#kept.text();
  }

  /** Call it once the program has exited. */
  whole(): string {
    for (const masking of this.#maskings.splice(0)) this.#kept.write(masking.end());
    return this.#kept.text();
  }
}

/** Words that follow a command's name, such as "exited with status 1". */
export function describeExit(exit: Exit): string {
  switch (exit.kind) {
    case "exited":
      return `exited with status ${exit.code}`;
    case "killed":
      return `was killed by ${exit.signal}`;
    case "stopped":
      return "ran out of time";
    case "unspawnable":
      return `could not be started (${exit.message})`;
  }
}

/** The last lines that are not blank, each cut to a length that suits a message. */
export function lastLines(output: string, count: number): string {
  const lines = output.split(/[\r\n]+/).filter((line) => line.trim() !== "");
  return lines
    .slice(-count)
    .map((line) => line.slice(0, LONGEST_LAST_LINE).toWellFormed())
    .join("\n");
}
