import type { PlanSettings } from "../plan/schema.ts";
import type { LaneKind } from "../records/states.ts";

interface Capability {
  /** Whether a plan's settings call for it. */
  isUsedBy: (settings: PlanSettings) => boolean;
  /** The lanes that act on it. */
  kinds: readonly LaneKind[];
}

/**
 * Plan keys that some released worker does not know, and would ignore. A claim lists those that its worker has, and
 * gets no lane that needs another. A new key that a worker acts on belongs here.
 */
const CAPABILITIES: Record<string, Capability> = {
  fix: { isUsedBy: ({ fix = [] }) => fix.length > 0, kinds: ["build"] },
  services: {
    isUsedBy: ({ services = [] }) => services.length > 0,
    kinds: ["build", "review", "land", "advise", "plan", "triage", "final_review", "curate"],
  },
  "commit.sign": { isUsedBy: ({ commit }) => commit.sign === true, kinds: ["prepare", "land"] },
  "commit.body": { isUsedBy: ({ commit }) => commit.body === true, kinds: ["land"] },
};

/** What a worker of this version can do. */
export const WORKER_CAPABILITIES = Object.keys(CAPABILITIES);

export function capabilitiesNeeded(kind: LaneKind, settings: PlanSettings): string[] {
  return Object.entries(CAPABILITIES)
    .filter(([, { kinds, isUsedBy }]) => kinds.includes(kind) && isUsedBy(settings))
    .map(([name]) => name);
}
