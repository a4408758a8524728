import { once } from "node:events";
import picocolors from "picocolors";
import { spellControls } from "./plain-text.ts";

export interface OutputOptions {
  json?: boolean;
}

export type Colors = ReturnType<typeof picocolors.createColors>;

export function isTerminal(stream: NodeJS.WriteStream): boolean {
  return stream.isTTY && process.env.TERM !== "dumb";
}

const colorsOf = (stream: NodeJS.WriteStream): Colors =>
  picocolors.createColors(isTerminal(stream) && !process.env.NO_COLOR);
export const colors = colorsOf(process.stdout);
export const stderrColors = colorsOf(process.stderr);

/** A command's result: `value` under `--json`, and otherwise the text. */
export function printResult({ json }: OutputOptions, value: unknown, text: () => string): void {
  if (json) printJson(value);
  else process.stdout.write(`${text()}\n`);
}

export function printJson(value: unknown): void {
  process.stdout.write(`${spellControls(JSON.stringify(value, null, 2))}\n`);
}

/** Writes part of a long result, no faster than it is read. */
export async function printPart(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, "drain");
}

/** Progress and asides, which stay off standard output. */
export function note(text: string): void {
  process.stderr.write(`${text}\n`);
}

export function warn(text: string): void {
  note(`${stderrColors.yellow("Warning:")} ${text}`);
}
