import { appendFileSync } from "node:fs";
import { copyFile, stat, truncate } from "node:fs/promises";

const LARGEST_BYTES = 5 * 1024 * 1024;
const CHECK_MS = 10_000;

/** Keeps `file` small, with one older part beside it. It is emptied in place, since its writers hold it open. */
export function boundLog(file: string): void {
  async function rotate(): Promise<void> {
    if ((await stat(file)).size <= LARGEST_BYTES) return;
    await copyFile(file, `${file}.old`);
    await truncate(file);
  }
  // A log that cannot be rotated is no reason to stop the work, and there is nowhere else to say so.
  const check = (): void => void rotate().catch(() => {});
  appendFileSync(file, "", { mode: 0o600 });
  check();
  setInterval(check, CHECK_MS).unref();
}
