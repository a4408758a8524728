import { z } from "zod";

const UNIT_MS = { d: 86_400_000, h: 3_600_000, m: 60_000, s: 1000, ms: 1 };
const DURATION = /^(\d+(?:\.\d+)?) ?(ms|s|m|h|d)$/;

/** Node's timers hold at most 2^31 ms, a little under 25 days. */
const LONGEST_MS = 24 * UNIT_MS.d;
const HOW_TO_WRITE = "must be a number with a unit, such as 500ms, 90s, 15m or 3h";

function toMs(text: string): number {
  const [, amount, unit] = DURATION.exec(text) ?? [];
  return Math.round(Number(amount) * UNIT_MS[unit as keyof typeof UNIT_MS]);
}

/** `500ms`, `90s`, `15m`, `3h` or `2d`, as milliseconds. */
export const spanSchema = z.string({ error: HOW_TO_WRITE }).regex(DURATION, HOW_TO_WRITE).transform(toMs);

/** A span that a timer can wait for. */
export const durationSchema = spanSchema.pipe(
  z.number().min(1, "must be longer than zero").max(LONGEST_MS, "must be at most 24d"),
);

/** The two largest units, for people: `45s`, `2m 5s`, `3h`. */
export function formatDuration(ms: number): string {
  if (ms < 1000) return `${Math.round(ms)}ms`;
  const seconds = Math.round(ms / 1000);
  if (seconds < 60) return `${seconds}s`;
  const minutes = Math.floor(seconds / 60);
  if (minutes < 60) return seconds % 60 === 0 ? `${minutes}m` : `${minutes}m ${seconds % 60}s`;
  const hours = Math.floor(minutes / 60);
  return minutes % 60 === 0 ? `${hours}h` : `${hours}h ${minutes % 60}m`;
}

export function later(from: Date, ms: number): Date {
  return new Date(from.getTime() + ms);
}
