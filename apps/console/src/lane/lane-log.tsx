import type { LaneReport } from "@laneway/client";
import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { useStream } from "../live/use-stream.ts";
import { useConnection } from "../session/session.ts";
import { counted } from "../ui/figures.tsx";
import { FindBox } from "../ui/find-box.tsx";
import { Problem } from "../ui/loaded.tsx";
import { VirtualRows, type Cursor } from "../ui/virtual-rows.tsx";
import { LogRows } from "./log-rows.ts";

const ROW_PX = 20;
/** A log that is shorter than this can be taken in at a glance. */
const ROWS_WORTH_A_SEARCH = 40;

function placeholder({ state }: LaneReport, isComplete: boolean): string {
  if (isComplete) return "This lane printed nothing, or its output has been pruned.";
  if (state === "ended") return "Loading…";
  return state === "startable" ? "Waiting for a worker…" : "Nothing printed yet…";
}

/** Give it the lane's id as its key. */
export function LaneLog({ run, lane }: { run: string; lane: LaneReport }): VNode {
  const { client } = useConnection();
  const log = useMemo(() => ({ rows: new LogRows(), position: {}, isComplete: false }), []);
  const { rows, position } = log;
  const [cursor, setCursor] = useState<Cursor | null>(null);
  const error = useStream(async (options, changed) => {
    if (log.isComplete) return;
    for await (const chunk of client.followLog(run, lane, { ...options, position })) {
      rows.append(chunk);
      changed();
    }
    log.isComplete = !options.signal?.aborted;
    changed();
  }, []);

  return (
    <div class="log">
      <Problem error={error} />
      <VirtualRows
        count={Math.max(1, rows.count)}
        rowPx={ROW_PX}
        cursor={cursor}
        followsEnd
        attributes={{ class: "terminal", role: "log", "aria-label": "Log", "aria-live": "off" }}
      >
        {(index) =>
          rows.count === 0 ? <span class="quiet">{placeholder(lane, log.isComplete)}</span> : `${rows.at(index)}\n`
        }
      </VirtualRows>
      {rows.count > ROWS_WORTH_A_SEARCH && (
        <div class="toolbar row spread">
          <span class="quiet small">{counted(rows.count, "line")}</span>
          <FindBox
            label="Find in the log"
            count={rows.count}
            textOf={(index) => rows.at(index)}
            cursor={cursor}
            onFound={setCursor}
          />
        </div>
      )}
    </div>
  );
}
