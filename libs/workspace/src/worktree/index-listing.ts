import { posix } from "node:path";
import type { ChangedPath } from "../changes.ts";
import { decodePath } from "../path-bytes.ts";

/** Adds the folder and those above it. */
export function addFolder(folders: Set<string>, path: string): void {
  for (let folder = path; !folders.has(folder); folder = posix.dirname(folder)) folders.add(folder);
}

/** What `git ls-files -z --stage` has printed. Every checkout looks through it, so only what is asked for is parsed. */
export class IndexListing {
  /** Each entry comes after a NUL. */
  readonly #text: string;

  constructor(output: Buffer) {
    this.#text = `\0${decodePath(output)}`;
  }

  all(): ChangedPath[] {
    return this.#matching(/\0(\d+) (\w+) \d\t([^\0]+)/g);
  }

  submodules(): ChangedPath[] {
    return this.#matching(/\0(160000) (\w+) \d\t([^\0]+)/g);
  }

  attributeFiles(): ChangedPath[] {
    if (!this.#text.includes(".gitattributes\0")) return [];
    return this.#matching(/\0(\d+) (\w+) \d\t([^\0]*\.gitattributes)(?=\0)/g);
  }

  /** Every folder that holds a tracked file, at any depth. The root is `.`. */
  folders(): Set<string> {
    const folders = new Set(["."]);
    for (const entry of this.#text.split("\0")) {
      const lastSlash = entry.lastIndexOf("/");
      if (lastSlash !== -1) addFolder(folders, entry.slice(entry.indexOf("\t") + 1, lastSlash));
    }
    return folders;
  }

  #matching(entry: RegExp): ChangedPath[] {
    return [...this.#text.matchAll(entry)].map(([, mode = "", blob = "", path = ""]) => ({ path, mode, blob }));
  }
}
