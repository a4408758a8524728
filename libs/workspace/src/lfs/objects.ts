import { randomUUID } from "node:crypto";
import { constants, existsSync } from "node:fs";
import { copyFile, mkdir, rename } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Mirror } from "../mirror.ts";

/** The LFS specification keeps a pointer below this. */
export const POINTER_LIMIT_BYTES = 1024;

const POINTER = /^version https:\/\/git-lfs\S+\n(?:ext-.*\n)*oid sha256:([0-9a-f]{64})$/gm;

export interface LfsObject {
  oid: string;
  /** Its content, in the mirror's store. */
  file: string;
}

/** The ids of the objects that the pointers in `text` stand for. */
export function pointedAt(text: string): string[] {
  return [...text.matchAll(POINTER)].map(([, oid = ""]) => oid);
}

/** Where git-lfs keeps content when it works in the mirror. */
export function lfsStoreOf(mirror: Mirror): string {
  return join(mirror.dir, "lfs");
}

export function objectFile(store: string, oid: string): string {
  return join(store, "objects", oid.slice(0, 2), oid.slice(2, 4), oid);
}

/** Does nothing if `from` lacks the object, or `to` has it. */
export async function copyObject(oid: string, { from, to }: { from: string; to: string }): Promise<void> {
  const [source, destination] = [objectFile(from, oid), objectFile(to, oid)];
  if (!existsSync(source) || existsSync(destination)) return;
  // Made aside and renamed, so that nobody reads half an object.
  const draft = join(to, "tmp", randomUUID());
  for (const file of [draft, destination]) await mkdir(dirname(file), { recursive: true });
  await copyFile(source, draft, constants.COPYFILE_FICLONE);
  await rename(draft, destination);
}

/** The LFS content in this mirror that the commits after `base`, up to `commit`, have added. */
export async function lfsObjectsOf(
  mirror: Mirror,
  { commit, base }: { commit: string; base: string },
): Promise<LfsObject[]> {
  const store = lfsStoreOf(mirror);
  if (!existsSync(store)) return [];
  const smallBlobs = ["--filter=object:type=blob", `--filter=blob:limit=${POINTER_LIMIT_BYTES}`];
  const flags = ["--objects", "--no-object-names", "--filter-provided-objects", ...smallBlobs];
  const blobs = await mirror.git(["rev-list", ...flags, commit, `^${base}`]);
  const { text } = await mirror.git(["cat-file", "--batch"], { input: blobs.bytes });
  const objects = [...new Set(pointedAt(text))].map((oid) => ({ oid, file: objectFile(store, oid) }));
  return objects.filter(({ file }) => existsSync(file));
}
