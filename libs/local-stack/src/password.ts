import { randomBytes } from "node:crypto";
import { readFile, writeFile } from "node:fs/promises";

/** The password in `file`, which is made on first use and which only its owner may read. */
export async function keptPassword(file: string): Promise<string> {
  const kept = (await readFile(file, "utf8").catch(whenMissing)).trim();
  if (kept) return kept;
  const password = randomBytes(24).toString("hex");
  await writeFile(file, `${password}\n`, { mode: 0o600, flush: true });
  return password;
}

export function whenMissing(error: NodeJS.ErrnoException): string {
  if (error.code === "ENOENT") return "";
  throw error;
}
