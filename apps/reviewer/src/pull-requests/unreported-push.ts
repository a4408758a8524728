import type { DeliverAssignment } from "@laneway/domain";
import { announce, type LaneContext } from "@laneway/lane";
import { GitError, GitInterrupted, listRefs } from "@laneway/workspace";

// A lane may push and then die, or be outdated, so that the run never learns of that head. Each commit therefore names
// the work that it delivers. Measured from that work, whatever else the branch holds is people's, wherever it is: on
// top of the commit, merged into it, or amended into it.

type DeliverLane = LaneContext<DeliverAssignment>;

const KEY = "Laneway-Work";
/** A commit, its run and its task, and then what `workTrailer` has written. */
const LOG_LINE = /^(\w+) (\S+) (\S+) ([0-9a-f]{40}) tree ([0-9a-f]{12}) after (\w+)$/gm;

/** The tree and the known head are only ever compared, so their starts will do. */
function shortened(id: string | null): string {
  return id?.slice(0, 12) ?? "none";
}

export async function workTrailer({ mirror, assignment: { entry, knownHead } }: DeliverLane): Promise<string> {
  const { work } = entry.change;
  return `${KEY}: ${work} tree ${shortened(await mirror.treeOf(work))} after ${shortened(knownHead)}`;
}

/** A commit with the files of the last work that has been pushed since the known head. Null if none has been. */
export async function unreportedWork(lane: DeliverLane, tip: string): Promise<string | null> {
  const { mirror, assignment } = lane;
  const { entry, knownHead } = assignment;
  const trailers = ["Laneway-Run", "Laneway-Task", KEY].map(
    (key) => `%(trailers:key=${key},valueonly,unfold,separator=%x20)`,
  );
  const range = [tip, "--not", knownHead ?? entry.change.base];
  const { text } = await mirror.git(["log", "--topo-order", `--format=%H ${trailers.join(" ")}`, ...range, "--"]);
  for (const [, commit = "", run, task, work = "", tree, after] of text.matchAll(LOG_LINE)) {
    // A reported commit that a person has rebased is new to the run too, but was made after an earlier head.
    if (run !== assignment.run || task !== entry.id || after !== shortened(knownHead)) continue;
    if (shortened(await mirror.treeOf(commit)) !== tree) return obtainEarlierWork(lane, work);
    await mirror.obtain(commit, []);
    return commit;
  }
  return null;
}

/** The refs of an attempt that has been given up may be gone. The whole push is then kept, so that nobody's work is lost. */
async function obtainEarlierWork(lane: DeliverLane, work: string): Promise<string | null> {
  const { mirror, assignment } = lane;
  try {
    await mirror.obtain(work, [...assignment.entry.refs.toReversed(), work]);
    return work;
  } catch (error) {
    if (!(error instanceof GitError) || error instanceof GitInterrupted) throw error;
    // This throws during an outage, which is waited out.
    await listRefs(mirror, [`refs/heads/${assignment.branch}`]);
    const message = `${assignment.branch} holds earlier work of the task that cannot be told from what people have pushed, so both are kept. Look for leftovers in its pull request.`;
    announce(lane, "warning", "pull_request.earlier_work", message);
    return null;
  }
}
