import type { LaneReport } from "@laneway/client";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { LaneLog } from "../lane/lane-log.tsx";
import { linkHere } from "../place.ts";
import { Card } from "../ui/card.tsx";
import { Empty } from "../ui/empty.tsx";
import { Elapsed } from "../ui/figures.tsx";
import { Icon } from "../ui/icon.tsx";
import { inWords, laneStatus } from "../ui/status.tsx";

function LaneChoice({ lane, isCurrent }: { lane: LaneReport; isCurrent: boolean }): VNode {
  const { label, tone, icon } = laneStatus(lane);
  return (
    <a href={linkHere({ lane: lane.id })} aria-current={isCurrent} title={lane.agent ?? undefined}>
      <span class="toned" data-tone={tone}>
        <Icon name={icon} />
      </span>
      <span class="clipped">
        <strong>{inWords(lane.part ?? lane.kind)}</strong> <span class="quiet">{label}</span>
      </span>
      <span class="quiet small">
        <Elapsed from={lane.claimed_at} to={lane.ended_at} />
      </span>
    </a>
  );
}

/** Until a person chooses a lane, the log is that of the newest. */
export function TaskLanes({ run, lanes, chosen }: { run: string; lanes: LaneReport[]; chosen: string | null }): VNode {
  const shown = lanes.find(({ id }) => id === chosen) ?? lanes.at(-1);
  const list = useRef<HTMLElement>(null);
  // A link to one lane is a link to its log. This waits a frame for the page's heading, which scrolls to the top.
  useLayoutEffect(() => {
    if (chosen !== null) requestAnimationFrame(() => list.current?.scrollIntoView({ block: "center" }));
  }, []);

  return (
    <Card title="Lanes">
      {shown ? (
        <div class="task-lanes">
          <nav ref={list} aria-label="Lanes of this task">
            {lanes.map((lane) => (
              <LaneChoice key={lane.id} lane={lane} isCurrent={lane === shown} />
            ))}
          </nav>
          <LaneLog key={shown.id} run={run} lane={shown} />
        </div>
      ) : (
        <Empty title="Not started">Its log appears here as soon as an agent is at work.</Empty>
      )}
    </Card>
  );
}
