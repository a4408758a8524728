import { tokenRequestSchema } from "@laneway/api";
import { sha256 } from "@laneway/domain";
import type { Account } from "@laneway/store";

const LONGEST_NAME = 64;
const SUFFIX_LENGTH = 12;

export type Claims = Readonly<Record<string, unknown>>;

/** An address that the provider has not verified may be anyone's. Some providers write that flag as text. */
function calledBy({ email, email_verified, preferred_username }: Claims): unknown[] {
  return [String(email_verified) === "false" ? null : email, preferred_username];
}

/** Names go into events, filters and commands, so a person's is written as a token's is. */
function asName(text: string): string {
  const unaccented = text.normalize("NFKD").replaceAll(/\p{M}/gu, "");
  return unaccented.replaceAll(/[^\w.@-]+/g, "-").replace(/^[^A-Za-z0-9]+/, "");
}

/** What a person could be called, best first. The last one is theirs alone, in case someone else has the first. */
export function namesFor({ issuer, subject }: Account, claims: Claims): string[] {
  const written = [...calledBy(claims), subject].filter((name) => typeof name === "string");
  const name = written.map(asName).find((each) => each !== "") ?? "person";
  const suffix = sha256(`${issuer} ${subject}`).slice(0, SUFFIX_LENGTH);
  const unique = `${name.slice(0, LONGEST_NAME - SUFFIX_LENGTH - 1)}-${suffix}`;
  return tokenRequestSchema.shape.name.safeParse(name).success ? [name, unique] : [unique];
}
