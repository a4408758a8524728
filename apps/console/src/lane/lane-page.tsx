import type { LaneReport, RunReport } from "@laneway/client";
import { isFailureCode } from "@laneway/domain";
import type { VNode } from "preact";
import { useLanes } from "../live/use-lists.ts";
import { trailThrough } from "../run/trail.ts";
import { NotFound } from "../shell/not-found.tsx";
import { Card } from "../ui/card.tsx";
import { Cost, Elapsed } from "../ui/figures.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Details, PageHeading } from "../ui/page-heading.tsx";
import { Prose } from "../ui/prose.tsx";
import { inWords, laneStatus } from "../ui/status.tsx";
import { LaneLog } from "./lane-log.tsx";
import { CheckOutput, Verdict, wordOfFailure } from "./verdict.tsx";

function Lane({ run, lane }: { run: RunReport; lane: LaneReport }): VNode {
  const { code, message, output } = lane;
  const detail = (
    <Details>
      <code>{lane.id}</code>
      <Elapsed from={lane.claimed_at} to={lane.ended_at} />
      {lane.cost_usd !== null && <Cost usd={lane.cost_usd} />}
      {lane.agent}
      {lane.worker !== null && `on ${lane.worker}`}
    </Details>
  );
  return (
    <>
      <PageHeading
        title={inWords(lane.part ?? lane.kind)}
        status={laneStatus(lane)}
        trail={trailThrough(run)}
        detail={detail}
      />
      {code !== null && isFailureCode(code) ? (
        <Verdict word={wordOfFailure(lane)} />
      ) : (
        message && <Prose text={message} />
      )}
      {output && <CheckOutput output={output} />}
      <Card title="Output">
        <LaneLog run={run.id} lane={lane} />
      </Card>
    </>
  );
}

/** For the lanes that belong to no task, such as the planner's. */
export function LanePage({ run, id }: { run: RunReport; id: string }): VNode {
  return (
    <Loaded load={useLanes(run.id)}>
      {(lanes) => {
        const lane = lanes.find((each) => each.id === id);
        return lane ? <Lane run={run} lane={lane} /> : <NotFound />;
      }}
    </Loaded>
  );
}
