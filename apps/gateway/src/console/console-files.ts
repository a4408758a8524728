import { readFile } from "node:fs/promises";
import { gzipSync } from "node:zlib";
import { Refusal, sha256 } from "@laneway/domain";

/** Bundled, this code lies in dist, beside the console. Under test it runs from its source. */
const FOLDER = new URL(import.meta.url.endsWith(".ts") ? "../../../../dist/console/" : "console/", import.meta.url);

/** Only these names are ever read, so no request can choose a path. */
const MEDIA_TYPES = new Map([
  ["index.html", "text/html; charset=utf-8"],
  ["console.js", "text/javascript; charset=utf-8"],
  ["console.css", "text/css; charset=utf-8"],
  ["icon.svg", "image/svg+xml"],
  ["inter.woff2", "font/woff2"],
  ["licences.txt", "text/plain; charset=utf-8"],
]);

export interface ConsoleFile {
  type: string;
  etag: string;
  plain: Buffer;
  gzipped: Buffer;
}

/** The built console. Each file is read once. */
export class ConsoleFiles {
  readonly #read = new Map<string, ConsoleFile>();

  async get(name: string): Promise<ConsoleFile> {
    const file = this.#read.get(name) ?? (await read(name));
    this.#read.set(name, file);
    return file;
  }
}

async function read(name: string): Promise<ConsoleFile> {
  const type = MEDIA_TYPES.get(name);
  if (type === undefined) {
    const message = "The console has no such file.";
    throw new Refusal("not_found", { code: "route.not_found", message, action: "Open the console at /." });
  }
  const plain = await readFile(new URL(name, FOLDER)).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "ENOENT") throw error;
    const message = "This gateway's console has not been built.";
    throw new Refusal("not_found", { code: "console.missing", message, action: "Build it with: pnpm build" });
  });
  return { type, etag: `W/"${sha256(plain.toString("base64"))}"`, plain, gzipped: gzipSync(plain) };
}
