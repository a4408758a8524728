import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

export function readIfThere(file: string): string {
  return existsSync(file) ? readFileSync(file, "utf8") : "";
}

/** Makes a small file hold `text`, or not exist if that is empty. A git that is reading it never sees half of it. */
export function keepFile(file: string, text: string): void {
  if (readIfThere(file) === text) return;
  if (text === "") return rmSync(file, { force: true });
  const draft = `${file}.${process.pid}`;
  mkdirSync(dirname(file), { recursive: true });
  rmSync(draft, { force: true });
  writeFileSync(draft, text);
  renameSync(draft, file);
}
