import type { LaneKind, Station } from "@laneway/domain";
import { statement, type Sql } from "../connection/database.ts";

/** A lane that is neither backing off nor held by its agent's rate limit. */
export const CLAIMABLE = `
  lanes.state = 'startable' AND lanes.not_before <= clock_timestamp() AND NOT EXISTS (
    SELECT FROM agent_holds WHERE agent_holds.pool = lanes.pool AND agent_holds.agent = lanes.agent AND until > clock_timestamp()
  )`;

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
