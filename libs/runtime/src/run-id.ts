import { randomInt } from "node:crypto";

/** Without i, l, o and u, which are misread or spell words. */
const ID_ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz";

export function newRunId(): string {
  return Array.from({ length: 12 }, () => ID_ALPHABET[randomInt(ID_ALPHABET.length)]).join("");
}
