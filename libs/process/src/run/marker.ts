import { randomUUID } from "node:crypto";

/** An inherited variable by which a descendant is recognised after it has left its session and its parent. */
export const MARKER_NAME = "LANEWAY_PROCESS";

/** Starts every marker that this Node process hands out. */
export const MARKER_PREFIX = `${randomUUID()}:`;

export function newMarker(): string {
  return MARKER_PREFIX + randomUUID();
}
