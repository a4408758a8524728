import type { LaneReport } from "@laneway/client";
import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { useStream } from "../live/use-stream.ts";
import { useConnection } from "../session/session.ts";
import { Problem } from "../ui/loaded.tsx";
import { withoutTerminalCodes } from "../ui/visible-text.ts";

const TAIL_CHARS = 100_000;
/** A reader who is this near the end is taken along as the log grows. */
const FOLLOW_PX = 40;

function placeholder({ state }: LaneReport, isComplete: boolean): string {
  if (isComplete) return "This lane printed nothing, or its output has been pruned.";
  if (state === "ended") return "Loading…";
  return state === "startable" ? "Waiting for a worker…" : "Nothing printed yet…";
}

/** Give it the lane's id as its key. */
export function LaneLog({ run, lane }: { run: string; lane: LaneReport }): VNode {
  const { client } = useConnection();
  const log = useMemo(() => ({ text: "", isComplete: false }), []);
  const error = useStream(async (options, changed) => {
    if (log.isComplete) return;
    // A stream starts from the top again when the tab comes back into sight.
    let text = "";
    for await (const chunk of client.followLog(run, lane, options)) {
      text += chunk;
      if (text.length > log.text.length) log.text = text;
      changed();
    }
    log.isComplete = !options.signal?.aborted;
    changed();
  }, []);

  const [showsAll, setShowsAll] = useState(false);
  const isCut = !showsAll && log.text.length > TAIL_CHARS;
  const shown = useMemo(() => withoutTerminalCodes(isCut ? log.text.slice(-TAIL_CHARS) : log.text), [log.text, isCut]);

  const view = useRef<HTMLPreElement>(null);
  const isFollowing = useRef(true);
  useLayoutEffect(() => {
    if (isFollowing.current) view.current?.scrollTo(0, view.current.scrollHeight);
  }, [shown]);

  return (
    <div class="log">
      <Problem error={error} />
      {isCut && (
        <button class="button" onClick={() => setShowsAll(true)}>
          Show earlier output
        </button>
      )}
      <pre
        ref={view}
        class="terminal"
        role="log"
        aria-label="Log"
        aria-live="off"
        tabIndex={0}
        onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
          isFollowing.current = scrollHeight - scrollTop - clientHeight < FOLLOW_PX;
        }}
      >
        {shown || <span class="quiet">{placeholder(lane, log.isComplete)}</span>}
      </pre>
    </div>
  );
}
