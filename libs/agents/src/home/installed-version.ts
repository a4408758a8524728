import { readFileSync, realpathSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { z } from "zod";
import type { Release } from "./needs.ts";

const VERSION = /^\d+\.\d+\.\d+/;
const manifestSchema = z.object({ name: z.string(), version: z.string() });

export function isOlder(version: string, than: string): boolean {
  const numbers = VERSION.exec(version)?.[0];
  // A build from source calls itself 0.0.0, however new it is.
  if (numbers === undefined || numbers === "0.0.0") return false;
  return numbers.localeCompare(than, "en", { numeric: true }) < 0;
}

/** Read from where the program is installed, so that no agent is started. Undefined if nothing there tells. */
export function installedVersion(program: string, { packageName }: Release): string | undefined {
  for (let path = realpathSync(program); path !== dirname(path); path = dirname(path)) {
    const manifest = readManifest(path);
    if (manifest && packageName.test(manifest.name)) return manifest.version;
    // Homebrew has NAME/1.2.3, and Claude Code's own installer NAME/versions/1.2.3.
    const owner = basename(dirname(path).replace(/\/versions$/, ""));
    if (VERSION.test(basename(path)) && packageName.test(owner)) return basename(path);
  }
  return undefined;
}

function readManifest(folder: string): z.output<typeof manifestSchema> | undefined {
  try {
    return manifestSchema.parse(JSON.parse(readFileSync(join(folder, "package.json"), "utf8")));
  } catch {
    return undefined;
  }
}
