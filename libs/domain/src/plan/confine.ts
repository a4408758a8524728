import { z } from "zod";
import { textSchema } from "./text.ts";

const MOST_ENTRIES = 1000;
const HIGHEST_PORT = 65_535;
const HOST_ENTRY = /^(\*\.)?(\[[\da-f:.]+\]|[\p{L}\p{N}_-]+(?:\.[\p{L}\p{N}_-]+)*\.?)(?::(\d{1,5}))?$/iu;

/** One entry of `confine.hosts`. */
export interface HostPattern {
  /** A name or an address, as `normalHost` writes it. */
  host: string;
  /** It stands for every name below `host`, and not for `host` itself. */
  isWildcard: boolean;
  /** Null stands for any. */
  port: number | null;
}

/** The one spelling of a name or address: in lower case and Punycode, with an IPv6 address in brackets. Null for neither. */
export function normalHost(text: string): string | null {
  return URL.canParse(`http://${text}`) ? new URL(`http://${text}`).hostname.replace(/\.$/, "") : null;
}

export function parseHostPattern(entry: string): HostPattern | null {
  const [, wildcard, name, digits] = HOST_ENTRY.exec(entry) ?? [];
  const host = name === undefined ? null : normalHost(name);
  const port = digits === undefined ? null : Number(digits);
  if (host === null || port === 0 || (port ?? 0) > HIGHEST_PORT) return null;
  const isAddress = /^(\[.*\]|[\d.]+)$/.test(host);
  return wildcard && isAddress ? null : { host, isWildcard: wildcard !== undefined, port };
}

/** Whether all that `inner` stands for is within `outer`. */
export function coversHost(outer: HostPattern, inner: HostPattern): boolean {
  if (outer.port !== null && outer.port !== inner.port) return false;
  if (outer.host === inner.host) return outer.isWildcard === inner.isWildcard;
  return outer.isWildcard && inner.host.endsWith(`.${outer.host}`);
}

export const hostEntrySchema = z
  .string()
  .max(260)
  .refine(
    (entry) => parseHostPattern(entry) !== null,
    "must be a host such as example.com, *.example.com or 10.0.0.5:8443, with no https:// and no path",
  );

const pathEntrySchema = textSchema.refine(
  (path) => /^(~$|~?\/)/.test(path),
  "must start with / or ~/. A file of the repository needs no entry, and an ignored one belongs in `copy`",
);

export const confineSchema = z.strictObject({
  hosts: z
    .array(hostEntrySchema)
    .max(MOST_ENTRIES)
    .optional()
    .describe(
      "What lanes may reach besides their agent's provider, such as example.com, *.example.com or 10.0.0.5:8443.",
    ),
  paths: z
    .array(pathEntrySchema)
    .max(MOST_ENTRIES)
    .optional()
    .describe("What lanes may read besides the system and the toolchains, such as ~/fixtures."),
});
export type Confine = z.output<typeof confineSchema>;
