import type { History } from "./landed-tasks.ts";

/** How far back a task's other commits are looked for. */
const MOST_COMMITS = 1000;

interface Commit {
  id: string;
  isMerge: boolean;
  /** Empty unless a run has made it. */
  run: string;
  task: string;
}

export interface Landing {
  /** Newest first, beginning with the one that was asked about. Each is the parent of the one before it. */
  commits: string[];
  /** The newest commit of the same task that somebody else's commit parts from those. */
  apart: string | null;
}

/**
 * The commits by which a task's pull request has landed. A forge that merges by rebase puts one on the target for each
 * round, and names only the last. If that is a person's, it names no task, and `likelyTask` serves to find `apart`.
 */
export async function landingOf(history: History, commit: string, likelyTask: string | null = null): Promise<Landing> {
  const [last, ...earlier] = await firstParents(history, commit);
  // A merge commit holds the whole pull request.
  if (last === undefined || last.isMerge) return { commits: [commit], apart: null };
  if (last.run === "" || last.task === "")
    return { commits: [commit], apart: earlier.find(({ task }) => task === likelyTask)?.id ?? null };

  const isOfTask = ({ run, task }: Commit): boolean => run === last.run && task === last.task;
  const end = earlier.findIndex((each) => each.isMerge || !isOfTask(each));
  const rounds = end === -1 ? earlier : earlier.slice(0, end);
  const apart = earlier.slice(rounds.length).find(isOfTask);
  return { commits: [commit, ...rounds.map(({ id }) => id)], apart: apart?.id ?? null };
}

async function firstParents(history: History, commit: string): Promise<Commit[]> {
  const trailer = (key: string): string => `%(trailers:key=${key},valueonly,unfold,separator=%x20)`;
  const format = `--format=%H%x00%P%x00${trailer("Laneway-Run")}%x00${trailer("Laneway-Task")}`;
  const { text } = await history.git(["log", "--first-parent", `--max-count=${MOST_COMMITS}`, format, commit, "--"]);
  return text.split("\n").map((line) => {
    const [id = "", parents = "", run = "", task = ""] = line.split("\0");
    return { id, isMerge: parents.includes(" "), run, task };
  });
}
