import { randomBytes } from "node:crypto";

/** Lets secret scanners, and people, tell what they have found. */
const PREFIX = "lw_";

/** For a token or a sign-in. 256 random bits cannot be guessed from their hash, so a fast one is enough. */
export function newSecret(): string {
  return PREFIX + randomBytes(32).toString("base64url");
}
