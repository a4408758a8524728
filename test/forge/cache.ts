import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";

/** A file that run.sh has fetched. */
export function cached(path: string) {
  const file = fileURLToPath(new URL(`../../node_modules/.cache/forge/${path}`, import.meta.url));
  if (!existsSync(file)) throw new Error(`${file} is missing. Fetch it by running this tier with: pnpm test:forge`);
  return file;
}
