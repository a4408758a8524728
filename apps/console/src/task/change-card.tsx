import type { AttemptReport, LaneReport, RunReport, TaskDetail } from "@laneway/client";
import { isFinished } from "@laneway/domain";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Diff, type ChosenLine } from "../diff/diff.tsx";
import { notesIn } from "../diff/notes.ts";
import { CheckOutput, Verdict } from "../lane/verdict.tsx";
import type { Load } from "../live/use-load.ts";
import { linkHere } from "../place.ts";
import { LineDialog } from "../steering/line-dialog.tsx";
import { useCorrections } from "../steering/permissions.ts";
import { Card } from "../ui/card.tsx";
import { Empty } from "../ui/empty.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Tabs, type Tab } from "../ui/tabs.tsx";
import { Passage } from "./brief.tsx";
import { lanesOf, summaryIn, wordsOn } from "./round-story.ts";
import type { Change } from "./use-change.ts";

interface ChangeCardProps {
  run: RunReport;
  task: TaskDetail;
  attempt: AttemptReport;
  /** Null for the whole change. */
  round: number | null;
  lanes: LaneReport[];
  change: Load<Change>;
}

function roundTabs({ round: last }: AttemptReport, shown: number | null): Tab[] {
  const rounds = Array.from({ length: last }, (_, index) => index + 1);
  return [null, ...rounds].map((round) => ({
    label: round === null ? "Whole change" : `Round ${round}`,
    href: linkHere({ round: round ?? undefined, lane: undefined, file: undefined, line: undefined }),
    isCurrent: round === shown,
  }));
}

function NoChange({ round }: { round: number | null }): VNode {
  if (round !== null) return <Empty title={`Round ${round} has changed nothing`} />;
  return <Empty title="No change to show">A diff appears once an agent has saved some work.</Empty>;
}

/** A task's whole change or one round's, with what was said of it. */
export function ChangeCard({ run, task, attempt, round, lanes, change }: ChangeCardProps): VNode {
  const [chosen, setChosen] = useState<ChosenLine | null>(null);
  const { mayTell, mayRedo } = useCorrections(run, task);
  const judgedRound = round ?? attempt.round;
  const roundLanes = lanesOf(lanes, attempt.number, judgedRound);
  const words = wordsOn(attempt, judgedRound, roundLanes);
  const files = change.state === "loaded" ? change.value.patch.files : [];
  const tools = attempt.round > 1 && <Tabs name="Rounds" look="pills" tabs={roundTabs(attempt, round)} />;

  return (
    <Card title="Change" tools={tools}>
      <div class={words.length > 0 ? "beside padded" : "padded"}>
        <div class="stack">
          <Passage title="The builder's summary" text={round === null ? attempt.summary : summaryIn(roundLanes)} />
          {words.map(({ output }) => output && <CheckOutput output={output} />)}
          <Loaded load={change}>
            {({ patch, includesEarlier }) => (
              <>
                {includesEarlier && (
                  <p class="quiet small">What this round alone changed is not stored, so earlier rounds show too.</p>
                )}
                {files.length === 0 ? (
                  <NoChange round={round} />
                ) : (
                  <Diff patch={patch} notes={words.flatMap(notesIn)} onChoose={mayTell || mayRedo ? setChosen : null} />
                )}
              </>
            )}
          </Loaded>
        </div>
        {words.length > 0 && (
          <aside class="verdicts stack" aria-label="Verdicts">
            {words.map((word) => (
              <Verdict word={word} inDiff={files} />
            ))}
          </aside>
        )}
      </div>
      {chosen && (
        <LineDialog
          run={run.id}
          tasks={[{ task: task.id, title: task.title, commit: task.commit }]}
          areFinished={isFinished(task.state)}
          chosen={chosen}
          onClose={() => setChosen(null)}
        />
      )}
    </Card>
  );
}
