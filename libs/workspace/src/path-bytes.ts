import { isUtf8 } from "node:buffer";

// To git a file name is bytes, which need not be UTF-8. Here a name is a string in which each byte that is not valid
// UTF-8 stands as one lone surrogate, U+DC80 to U+DCFF. No valid text holds those, so the bytes can be had back.

const FIRST_SURROGATE = 0xdc00;
const LONGEST_CHARACTER_BYTES = 4;
const RAW_BYTE = /([\udc80-\udcff])/gu;

/** For one path, or for git's output with paths in it. */
export function decodePath(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString();
  let text = "";
  let offset = 0;
  while (offset < bytes.length) {
    const length = characterLength(bytes, offset);
    if (length === null) text += String.fromCharCode(FIRST_SURROGATE + bytes.readUInt8(offset));
    else text += bytes.toString("utf8", offset, offset + length);
    offset += length ?? 1;
  }
  return text;
}

/** Null when no valid character starts at `offset`. */
function characterLength(bytes: Buffer, offset: number): number | null {
  for (let length = 1; length <= LONGEST_CHARACTER_BYTES; length += 1) {
    if (isUtf8(bytes.subarray(offset, offset + length))) return length;
  }
  return null;
}

export function encodePath(path: string): Buffer {
  if (path.search(RAW_BYTE) === -1) return Buffer.from(path);
  // Splitting on a group leaves the raw bytes at the odd places.
  const parts = path.split(RAW_BYTE);
  return Buffer.concat(parts.map((part, index) => (index % 2 === 0 ? Buffer.from(part) : Buffer.of(byteOf(part)))));
}

function byteOf(surrogate: string): number {
  return surrogate.charCodeAt(0) - FIRST_SURROGATE;
}

/** For a message: a byte that is not UTF-8 reads as `\xe9`. */
export function printablePath(path: string): string {
  return path.replaceAll(RAW_BYTE, (surrogate) => `\\x${byteOf(surrogate).toString(16)}`);
}

/** A pathspec for this path. An argument cannot hold a raw byte, so `?` stands for each. */
export function pathspecOf(path: string): string {
  const pattern = path.replaceAll(/[*?[\\]/g, "\\$&").replaceAll(RAW_BYTE, "?");
  return `:(top,glob)${pattern}`;
}

/** The items of `-z` output. */
export function decodeList(bytes: Buffer): string[] {
  return decodePath(bytes).split("\0").filter(Boolean);
}

/** Input for `-z --stdin`. */
export function encodeList(items: readonly string[]): Buffer {
  return encodePath(items.map((item) => `${item}\0`).join(""));
}
