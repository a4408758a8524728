import type { Activity } from "../../preview/time-breakdown.ts";
import type { Station } from "../../records/states.ts";
import { divide, type Stretch } from "./stretches.ts";

/** Each announcement costs a transaction, and nobody could read one that is outdated sooner than this. */
export const SHORTEST_ANNOUNCED_STEP_MS = 300;

/** A `lane.step` event. The step lasts until the lane's next one, or its end. */
export interface TimedStep {
  at: number;
  code: string;
}

/** Times are in milliseconds. */
export interface TimedLane {
  kind: string;
  station: Station;
  task: string | null;
  batch: readonly string[];
  agent: string | null;
  /** It ended because its agent's provider had reached a limit. */
  metLimit: boolean;
  openedAt: number;
  notBefore: number;
  claimedAt: number | null;
  endedAt: number | null;
  steps: readonly TimedStep[];
}

export interface LaneSetting {
  /** Whether the lane may have run checks that it did not announce, and that took a time worth counting. */
  hasUntoldChecks: boolean;
  /** A landing announces no step while it waits for the forge's CI. */
  hasForgeCheck: boolean;
  /** By agent. */
  holds: ReadonlyMap<string | null, readonly Stretch[]>;
  /** Where a lane that is still live is cut off. */
  end: number;
}

function activityOfStep(code: string): Activity {
  if (code === "agent") return "agents";
  if (code === "check") return "checks";
  return code.startsWith("setup.") || ["service", "fix", "generate"].includes(code) ? "setup" : "other";
}

/** A lane is at its agent unless it says otherwise. One that goes on to prepare for its agent is still at git. */
function firstActivity(
  { kind, station, agent, steps }: TimedLane,
  { hasUntoldChecks, hasForgeCheck }: LaneSetting,
): Activity {
  const [first] = steps;
  if (first) return first.code === "fix" ? "agents" : "other";
  if (agent !== null && station !== "land") return "agents";
  if (kind === "poll") return "people";
  if (kind === "verify" || (hasForgeCheck && kind === "land")) return "checks";
  return hasUntoldChecks && (kind === "review" || kind === "land") ? "checks" : "other";
}

/** A review may run checks beside its agent. Then the one that it announced last has kept it going from the agent's start. */
function activitiesOfSteps({ station, steps }: TimedLane): Activity[] {
  const activities = steps.map(({ code }) => activityOfStep(code));
  const agentStart = activities.indexOf("agents");
  if (station !== "review" || agentStart < 0) return activities;
  return activities.fill(activities.findLast((each) => each === "agents" || each === "checks") ?? "agents", agentStart);
}

/** These are announced at once. Any other step that is a lane's first is announced only when it has lasted a while. */
const isAnnouncedAtOnce = ({ code }: TimedStep): boolean => code === "agent" || code.startsWith("setup.");

/** What a lane waited for and did, from its opening to its end. */
export function stretchesOfLane(lane: TimedLane, setting: LaneSetting): Stretch[] {
  const endedAt = lane.endedAt ?? setting.end;
  const claimedAt = lane.claimedAt ?? endedAt;
  const startableAt = Math.min(Math.max(lane.openedAt, lane.notBefore), claimedAt);
  const unclaimed: Stretch = { from: startableAt, to: claimedAt, activity: "workers" };
  const starts = lane.steps.map((step, index) => {
    const delay = index === 0 && !isAnnouncedAtOnce(step) ? SHORTEST_ANNOUNCED_STEP_MS : 0;
    return Math.max(claimedAt, step.at - delay);
  });
  const stretches: Stretch[] = [
    { from: lane.openedAt, to: startableAt, activity: "backoff" },
    ...divide(unclaimed, [setting.holds.get(lane.agent) ?? [], [unclaimed]]),
    { from: claimedAt, to: starts[0] ?? endedAt, activity: firstActivity(lane, setting) },
  ];
  for (const [index, activity] of activitiesOfSteps(lane).entries())
    stretches.push({ from: starts[index] ?? endedAt, to: starts[index + 1] ?? endedAt, activity });
  return stretches;
}
