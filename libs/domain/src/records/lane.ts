import { z } from "zod";
import type { LaneResult } from "./lane-result.ts";
import type { Owner } from "./owner.ts";
import type { WaitCode } from "./reason.ts";
import type { LaneKind, LaneState, Station } from "./states.ts";
import type { Usage } from "./usage.ts";

/** One leased piece of work, by one worker. */
export interface Lane {
  readonly id: string;
  readonly runId: string;
  readonly number: number;
  readonly kind: LaneKind;
  readonly owner: Owner;
  /** The task of the attempt that owns it, if one does. */
  readonly task: string | null;
  /** The tasks that it stacks, verifies or lands. */
  readonly batch: readonly string[];
  readonly round: number;

  /** These say which workers may claim it, and how soon. `needs` are capabilities. */
  readonly pool: string;
  readonly station: Station;
  readonly needs: readonly string[];
  readonly priority: number;
  /** The name under which a provider's limit would hold it. */
  readonly agent: string | null;
  /** The other agents that could do its work. Its claim settles which one does, and that becomes its `agent`. */
  readonly fallbacks: readonly string[];

  readonly state: LaneState;
  readonly worker: string | null;
  readonly tokenHash: string | null;
  readonly stopRequested: boolean;
  /** What it was opened for has been dropped since, so its result counts for nothing. */
  readonly isOutdated: boolean;
  /** What people have told its task while it ran, for its agent to hear in mid-turn. */
  readonly notes: readonly string[];
  /** How many of those have reached its agent. Null unless it has said that its agent can take them. */
  readonly notesHeard: number | null;
  readonly progressSerial: number;
  readonly usage: Usage;
  readonly result: LaneResult | null;

  readonly openedAt: Date;
  readonly notBefore: Date;
  /** The end of its lease, or of its wait for a worker. */
  readonly expiresAt: Date;
  readonly claimedAt: Date | null;
  readonly endedAt: Date | null;
}

/** Its agent was to hear a note in mid-turn, and has not. */
export function hasUnheardNotes({ notes, notesHeard }: Lane): boolean {
  return notes.length > (notesHeard ?? 0);
}

/** How a worker proves that it holds a lane. */
export interface LeaseKey {
  lane: string;
  tokenHash: string;
}

/** No lane of this agent is claimed in this pool before `until`. */
export interface AgentHold {
  pool: string;
  agent: string;
  until: Date;
}

/** When the first of these agents is free again. Null if one is free now. */
export function heldUntil(agents: readonly string[], holds: readonly AgentHold[], now: Date): Date | null {
  const freeAt = agents.map((name) => {
    const ends = holds.filter(({ agent }) => agent === name).map(({ until }) => until.getTime());
    return Math.max(0, ...ends);
  });
  const soonest = Math.min(...freeAt);
  return agents.length > 0 && soonest > now.getTime() ? new Date(soonest) : null;
}

export function agentsOfLane({ agent, fallbacks }: Pick<Lane, "agent" | "fallbacks">): string[] {
  return agent === null ? [] : [agent, ...fallbacks];
}

export const scarceResourceSchema = z.enum(["disk", "memory"]);
export type ScarceResource = z.infer<typeof scarceResourceSchema>;

/** A worker that has free slots at this station, but takes no lane. */
export interface WorkerShortage {
  pool: string;
  station: Station;
  worker: string;
  resource: ScarceResource;
}

/** Why no worker has taken a lane, as far as that is known. `cause` is empty, or a sentence with a space before it. */
export function whyUnclaimed(
  { pool, station, needs }: Lane,
  shortages: readonly WorkerShortage[],
): { code: WaitCode; cause: string } {
  const shortage = shortages.find((each) => each.pool === pool && each.station === station);
  if (shortage) {
    const what = shortage.resource === "disk" ? "disk space" : "memory";
    return { code: `worker.low_${shortage.resource}`, cause: ` Worker ${shortage.worker} is low on ${what}.` };
  }
  const cause = needs.length > 0 ? ` It must be of a version that knows ${needs.join(" and ")}.` : "";
  return { code: "worker.unavailable", cause };
}
