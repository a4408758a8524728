import type { LaneKind, Station } from "@laneway/domain";
import { statement, type Sql } from "../connection/database.ts";

/** A lane whose agent is held by a rate limit, along with every one of its fallbacks. */
export const HELD = `lanes.fallbacks || lanes.agent <@ ARRAY(
  SELECT agent FROM agent_holds WHERE agent_holds.pool = lanes.pool AND until > clock_timestamp()
)`;

/** A lane that is neither backing off nor held. */
export const CLAIMABLE = `lanes.state = 'startable' AND lanes.not_before <= clock_timestamp() AND NOT (${HELD})`;

const demand = statement(`
  SELECT pool, station, kind,
    count(*) FILTER (WHERE ${CLAIMABLE})::integer AS startable,
    count(*) FILTER (WHERE state = 'claimed')::integer AS running
  FROM lanes WHERE state <> 'ended' GROUP BY pool, station, kind`);

export interface Demand {
  pool: string;
  station: Station;
  kind: LaneKind;
  startable: number;
  running: number;
}

export function countDemand(sql: Sql): Promise<Demand[]> {
  return sql.rows(demand);
}
