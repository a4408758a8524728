import type { TaskDetail } from "@laneway/client";
import type { VNode } from "preact";
import { CheckOutput, Verdict } from "../lane/verdict.tsx";
import type { Load } from "../live/use-load.ts";
import { linkHere } from "../place.ts";
import { Card } from "../ui/card.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Tabs } from "../ui/tabs.tsx";
import { Diff } from "./diff.tsx";

/** The whole change as of one round, with whatever was held against it. */
export function Rounds({ task, round, diff }: { task: TaskDetail; round: number; diff: Load<string> }): VNode {
  const feedback = task.feedback.filter((each) => each.round === round);
  const findings = feedback.flatMap((each) => each.findings);
  const tabs = Array.from({ length: task.round }, (_, index) => ({
    label: `Round ${index + 1}`,
    href: linkHere({ round: index + 1 }),
    isCurrent: index + 1 === round,
  }));

  return (
    <Card title="Change" tools={task.round > 1 && <Tabs name="Rounds" look="pills" tabs={tabs} />}>
      <div class={feedback.length > 0 ? "beside padded" : "padded"}>
        <div class="stack">
          {feedback.map(({ lane, output }) => output && <CheckOutput key={lane} output={output} />)}
          <Loaded load={diff}>{(text) => <Diff text={text} findings={findings} />}</Loaded>
        </div>
        {feedback.length > 0 && (
          <aside class="verdicts stack" aria-label="Findings">
            {feedback.map((each) => (
              <Verdict key={each.lane} {...each} />
            ))}
          </aside>
        )}
      </div>
    </Card>
  );
}
