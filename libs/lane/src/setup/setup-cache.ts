import { randomUUID } from "node:crypto";
import { mkdir, readFile, rename, utimes, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { sha256 } from "@laneway/domain";
import { removeTree } from "@laneway/workspace";
import { namesIn, statsOf } from "../plain-files.ts";
import type { SelfReferences } from "./copy-files.ts";
import { areUnchanged } from "./slot-files.ts";

const DAYS_KEPT = 14;
const DAY_MS = 86_400_000;
const RECORD = "record.json";
const PATHS = "paths.json";

/** What is known of one stored set-up. Its paths are relative to a slot. */
export interface SetupRecord {
  /** The slot and the commit in which it was made. */
  origin: string;
  commit: string;
  /** Why each slot has to run this set-up for itself. Only its downloads are stored then. */
  whyUnshared: string | null;
  /** What a slot gets a copy of. */
  roots: string[];
  /** What a later set-up starts with. */
  downloads: string[];
  /** Those at and below `roots`. */
  selfReferences: SelfReferences;
  bytes: number;
}

export interface StoredSetup extends SetupRecord {
  /** Laid out like a slot. */
  dir: string;
  storedMs: number;
}

/** The set-ups that have been made on this machine. Each is written once, aside, and renamed into place when whole. */
export class SetupCache {
  constructor(
    readonly dir: string,
    readonly mostBytes: number,
  ) {}

  dirOf(repo: string, key: string): string {
    return join(this.dir, `${prefixOf(repo)}${key.slice(-32)}`);
  }

  find(repo: string, key: string): Promise<StoredSetup | null> {
    return read(this.dirOf(repo, key));
  }

  /** The repository's latest set-up that has any downloads. */
  async findDownloads(repo: string): Promise<StoredSetup | null> {
    const stored = await this.#all(prefixOf(repo));
    return (
      stored.filter(({ downloads }) => downloads.length > 0).toSorted((a, b) => b.storedMs - a.storedMs)[0] ?? null
    );
  }

  /** `fill` puts the files into the folder that it is given. `paths` lists those of the record's `roots`. */
  async store(
    dir: string,
    { record, paths }: { record: SetupRecord; paths: readonly string[] },
    fill: (draft: string) => Promise<void>,
  ): Promise<void> {
    const draft = this.#aside();
    try {
      await mkdir(draft, { recursive: true, mode: 0o700 });
      await fill(draft);
      await writeFile(join(draft, PATHS), JSON.stringify(paths));
      await writeFile(join(draft, RECORD), JSON.stringify(record));
      if ((await read(dir)) === null) {
        await this.remove(dir);
        await rename(draft, dir).catch(async (error: unknown) => {
          // No lock reaches from one pod to another, so one that shares this folder may have been quicker.
          if ((await read(dir)) === null) throw error;
        });
      }
    } finally {
      await removeTree(draft);
    }
    await this.prune();
  }

  async pathsOf({ dir }: StoredSetup): Promise<string[]> {
    return JSON.parse(await readFile(join(dir, PATHS), "utf8")) as string[];
  }

  /** Without a sandbox, nothing keeps a lane's programs from writing here. */
  async isIntact(stored: StoredSetup, paths: readonly string[]): Promise<boolean> {
    const isSame = statsOf(join(stored.dir, RECORD))?.ctimeMs === stored.storedMs;
    return isSame && (await areUnchanged(stored.dir, [PATHS, ...paths], stored.storedMs));
  }

  async markUsed({ dir }: StoredSetup): Promise<void> {
    await utimes(dir, new Date(), new Date());
  }

  /** Renamed first, so that a lane finds it either whole or gone. */
  async remove(dir: string): Promise<void> {
    const condemned = this.#aside();
    await rename(dir, condemned).catch(() => undefined);
    await removeTree(condemned);
  }

  /** Keeps those used last, as far as they fit. It also removes what a crash has left. */
  async prune(mostBytes = this.mostBytes): Promise<void> {
    const unusedMs = (dir: string): number => Date.now() - (statsOf(dir)?.mtimeMs ?? Date.now());
    const stored = (await this.#all("")).toSorted((a, b) => unusedMs(a.dir) - unusedMs(b.dir));
    let bytes = 0;
    for (const each of stored) {
      if (bytes + each.bytes > mostBytes || unusedMs(each.dir) > DAYS_KEPT * DAY_MS) await this.remove(each.dir);
      else bytes += each.bytes;
    }
    const strays = namesIn(this.dir)
      .map((name) => join(this.dir, name))
      .filter((dir) => !stored.some((each) => each.dir === dir) && unusedMs(dir) > DAY_MS / 24);
    for (const dir of strays) await removeTree(dir);
  }

  async #all(prefix: string): Promise<StoredSetup[]> {
    const names = namesIn(this.dir).filter((name) => name.startsWith(prefix) && !name.startsWith("."));
    return (await Promise.all(names.map((name) => read(join(this.dir, name))))).filter((each) => each !== null);
  }

  #aside(): string {
    return join(this.dir, `.${randomUUID()}`);
  }
}

function prefixOf(repo: string): string {
  return `${sha256(repo).slice(0, 16)}-`;
}

/** Null also for one whose record a crash has cut short. */
async function read(dir: string): Promise<StoredSetup | null> {
  const storedMs = statsOf(join(dir, RECORD))?.ctimeMs;
  if (storedMs === undefined) return null;
  try {
    return { ...(JSON.parse(await readFile(join(dir, RECORD), "utf8")) as SetupRecord), dir, storedMs };
  } catch {
    return null;
  }
}
