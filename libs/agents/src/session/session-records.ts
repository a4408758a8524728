import { constants } from "node:fs";
import { open, readdir } from "node:fs/promises";
import { join } from "node:path";
import { StringDecoder } from "node:string_decoder";
import type { LineSplitter } from "@laneway/process";
import { jsonLines } from "./json-lines.ts";

interface Place {
  offset: number;
  decoder: StringDecoder;
  lines: LineSplitter;
}

/**
 * Follows the `.jsonl` files in which an agent records its session. Some agents state their tokens only at the end of
 * a turn, which a lane that is stopped never reaches, but record them after each request.
 */
export class SessionRecords {
  readonly #places = new Map<string, Place>();

  constructor(
    private readonly dir: string,
    private readonly onRecord: (record: unknown, file: string) => void,
  ) {}

  /** Reads what has been added. Calls must not overlap. */
  async catchUp(): Promise<void> {
    await this.#readFolder(this.dir);
  }

  async #readFolder(dir: string): Promise<void> {
    for (const entry of await readdir(dir, { withFileTypes: true })) {
      if (entry.isDirectory()) await this.#readFolder(join(dir, entry.name));
      else if (entry.isFile() && entry.name.endsWith(".jsonl")) await this.#readFile(join(dir, entry.name));
    }
  }

  async #readFile(path: string): Promise<void> {
    const place = this.#places.get(path) ?? {
      offset: 0,
      decoder: new StringDecoder("utf8"),
      lines: jsonLines((record) => this.onRecord(record, path)),
    };
    this.#places.set(path, place);
    const file = await open(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    for await (const chunk of file.createReadStream({ start: place.offset }) as AsyncIterable<Buffer>) {
      place.offset += chunk.length;
      place.lines.write(place.decoder.write(chunk));
    }
  }
}
