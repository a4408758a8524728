import { writeFile } from "node:fs/promises";

/** One word for a shell, whatever it holds. */
export function quoted(text: string): string {
  return `'${text.replaceAll("'", String.raw`'\''`)}'`;
}

export function writeScript(file: string, lines: readonly string[]): Promise<void> {
  return writeFile(file, ["#!/bin/sh", ...lines, ""].join("\n"), { mode: 0o755 });
}
