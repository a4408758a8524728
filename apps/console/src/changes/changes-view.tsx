import type { CommitReport, RunReport } from "@laneway/client";
import { readPatch } from "@laneway/domain";
import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { Diff, type ChosenLine } from "../diff/diff.tsx";
import { notesIn, type Note } from "../diff/notes.ts";
import { listReader } from "../live/list-readers.ts";
import { useLoad } from "../live/use-load.ts";
import { usePinned } from "../live/use-pinned.ts";
import { LineDialog } from "../steering/line-dialog.tsx";
import { useMayFollowUp } from "../steering/permissions.ts";
import { Card } from "../ui/card.tsx";
import { Empty } from "../ui/empty.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { NewerNotice } from "../ui/newer-notice.tsx";
import { CommitList } from "./commit-list.tsx";

function notesOn({ task, doubts }: CommitReport): Note[] {
  return doubts.flatMap(notesIn).map((note) => ({ ...note, message: `${task}: ${note.message}` }));
}

/** The latest first. A file that no commit names has come from elsewhere, so then any of them may be meant. */
function authorsOf({ path }: ChosenLine, commits: CommitReport[]): CommitReport[] {
  const authors = commits.filter(({ paths }) => paths.includes(path));
  return (authors.length > 0 ? authors : commits).toReversed();
}

function WholeDiff({ run, commits }: { run: RunReport; commits: CommitReport[] }): VNode {
  const load = useLoad(async (client) => readPatch(await client.runDiff(run.id)), [commits]);
  const mayFollowUp = useMayFollowUp(run);
  const [chosen, setChosen] = useState<ChosenLine | null>(null);
  return (
    <Card title="Whole change">
      <div class="padded stack">
        <Loaded load={load}>
          {(patch) => <Diff patch={patch} notes={commits.flatMap(notesOn)} onChoose={mayFollowUp ? setChosen : null} />}
        </Loaded>
      </div>
      {chosen && (
        <LineDialog
          run={run.id}
          tasks={authorsOf(chosen, commits)}
          areFinished
          chosen={chosen}
          onClose={() => setChosen(null)}
        />
      )}
    </Card>
  );
}

/** All that the run has landed. What lands meanwhile waits until its reader asks for it. */
export function ChangesView({ run }: { run: RunReport }): VNode {
  const landed = run.counts?.landed ?? 0;
  const reading = usePinned(landed, landed > 0);
  const read = useMemo(
    () =>
      listReader(
        (client, cursor) => client.call("listCommits", { run: run.id, query: { cursor } }),
        () => true,
      ),
    [],
  );
  const load = useLoad(read, [reading.version]);

  return (
    <>
      {reading.isOutdated && (
        <NewerNotice button="Show it" onShow={reading.catchUp}>
          More has landed since you opened this.
        </NewerNotice>
      )}
      <Loaded load={load}>
        {(commits) =>
          commits.length === 0 ? (
            <Empty title="Nothing has landed" />
          ) : (
            <>
              <CommitList run={run} commits={commits} />
              <WholeDiff run={run} commits={commits} />
            </>
          )
        }
      </Loaded>
    </>
  );
}
