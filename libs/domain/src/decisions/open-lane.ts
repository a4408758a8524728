import { Draft } from "../draft/draft.ts";
import { retriesOf } from "../draft/owner-queries.ts";
import type { Rule } from "../draft/rule.ts";
import { later } from "../duration.ts";
import { LANE_KINDS } from "../lane-kinds/table.ts";
import { capabilitiesNeeded } from "../protocol/capabilities.ts";
import type { Lane } from "../records/lane.ts";
import { NO_USAGE } from "../records/usage.ts";
import { countsAgainstLimit } from "../rules/lanes/close-lane.ts";
import { addToTally } from "../rules/tally.ts";

/** Whom a lane is for, and whatever else sets it apart from a plain lane of the whole run. */
export type LaneFields = Pick<Lane, "kind" | "owner"> &
  Partial<Pick<Lane, "task" | "batch" | "round" | "priority" | "agent" | "fallbacks" | "needs" | "expiresAt">>;

/** The one way in which a lane comes to be. It does not start before its owner has finished backing off. */
export function* openLane(draft: Draft, fields: LaneFields): Rule {
  const { run, now } = draft;
  const backOffUntil = (yield* retriesOf(draft, fields.owner)).lastFailure?.until;
  const notBefore = backOffUntil === undefined ? now : new Date(backOffUntil);
  const number = run.tally.lanesOpened + 1;
  const lane: Lane = {
    id: `${run.id}-${number}`,
    runId: run.id,
    number,
    task: null,
    batch: [],
    round: 1,
    pool: run.pool,
    station: LANE_KINDS[fields.kind].station,
    priority: 0,
    agent: null,
    fallbacks: [],
    state: "startable",
    worker: null,
    tokenHash: null,
    stopRequested: false,
    isOutdated: false,
    notes: [],
    notesHeard: null,
    progressSerial: 0,
    usage: NO_USAGE,
    result: null,
    openedAt: now,
    notBefore,
    expiresAt: later(notBefore > now ? notBefore : now, run.settings.limits.wait),
    claimedAt: null,
    endedAt: null,
    ...fields,
    needs: capabilitiesNeeded(fields.kind, run, fields.needs),
  };
  draft.lanes.add(lane);
  addToTally(draft, { lanesOpened: 1, liveLanes: 1, lanesSpent: countsAgainstLimit(lane) ? 1 : 0 });
}
