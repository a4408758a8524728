import { isDeepStrictEqual } from "node:util";
import { parseJsonSettings } from "./agent-settings.ts";

/** Agents renew a token a few minutes before it ends. */
const SOON_MS = 5 * 60_000;
const EXPIRY = /"(?:expiresAt|expiry_date|expires)":(\d{13})\b/g;
const JWT_CLAIMS = /"access_token":"[\w-]+\.([\w-]+)\./g;

/** Whether an agent that starts with this log-in, given as compact JSON, will renew it first. */
export function expiresSoon(login: string, now = Date.now()): boolean {
  const stated = [...login.matchAll(EXPIRY)].map(([, ms]) => Number(ms));
  const claimed = [...login.matchAll(JWT_CLAIMS)].map(
    ([, claims = ""]) => Number(/"exp":\s*(\d+)/.exec(Buffer.from(claims, "base64url").toString())?.[1]) * 1000,
  );
  // A file may list several providers. While one is good, the others may simply be out of use.
  const ends = [...stated, ...claimed];
  return ends.length > 0 && ends.every((end) => end < now + SOON_MS);
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function keepsForm(before: unknown, after: unknown): boolean {
  if (typeof before === "string" && before !== "") return typeof after === "string" && after !== "";
  return (
    !isRecord(before) || (isRecord(after) && Object.keys(before).every((key) => keepsForm(before[key], after[key])))
  );
}

/** New values in the same places. A log-out is no renewal, and neither is a log-in to another provider. */
export function isRenewalOf(before: string, after: string): boolean {
  const [old, renewed] = [JSON.parse(before) as unknown, JSON.parse(after) as unknown];
  if (!isRecord(old) || !isRecord(renewed)) return false;
  return keepsForm(old, renewed) && Object.keys(renewed).every((key) => key in old || !isRecord(renewed[key]));
}

/**
 * The entries of a log-in file that a lane has in another form, or (as undefined) not at all: a key that is a
 * placeholder there, or an account that it does not use. They pass between the two files in neither direction.
 */
export type Disguise = ReadonlyMap<string, unknown>;

function entriesOf(text: string): Record<string, unknown> {
  const value = parseJsonSettings(text);
  return isRecord(value) ? value : {};
}

export function disguiseBetween(users: string, lanes: string): Disguise {
  const lent = entriesOf(lanes);
  const differing = Object.entries(entriesOf(users)).filter(([name, value]) => !isDeepStrictEqual(value, lent[name]));
  return new Map(differing.map(([name]) => [name, lent[name]]));
}

/** The user's log-in as the lane gets it. */
export function disguised(users: string, disguise: Disguise): string {
  return disguise.size === 0 ? users : JSON.stringify({ ...entriesOf(users), ...Object.fromEntries(disguise) });
}

/** The lane's log-in as the user would get it back. */
export function undisguised(lanes: string, users: string, disguise: Disguise): string {
  if (disguise.size === 0) return lanes;
  const [original, lent] = [entriesOf(users), entriesOf(lanes)];
  const names = new Set([...Object.keys(original), ...Object.keys(lent)]);
  return JSON.stringify(
    Object.fromEntries([...names].map((name) => [name, (disguise.has(name) ? original : lent)[name]])),
  );
}
