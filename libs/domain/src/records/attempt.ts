import type { AgentSpec } from "../plan/agent-spec.ts";
import { writesTestsFirst } from "../plan/judging.ts";
import type { TaskSpec } from "../plan/task-schema.ts";
import type { Answer, TriageVerdict } from "./answer.ts";
import type { Rebuttal } from "./finding.ts";
import type { AttemptId } from "./owner.ts";

/** The accepted commit of another task's attempt. */
export interface Assumption {
  readonly task: string;
  readonly work: string;
}

/** The commit from which an attempt's change is measured. Every merge of that change names it. */
export interface Base {
  readonly commit: string;
  /** Work that the commit holds although it had not landed yet. It is empty for a commit of the target. */
  readonly assumes: readonly Assumption[];
}

export interface Work {
  readonly commit: string;
  /** The lane ref that holds the commit. Null once it has landed, and when the commit is the base itself. */
  readonly ref: string | null;
  /** Paths that git could not merge when the work was moved onto its base. */
  readonly conflicts: readonly string[];
}

export type Author =
  | { readonly type: "agent"; readonly agent: AgentSpec }
  | { readonly type: "git" }
  | {
      readonly type: "person";
      /** The one that they handed in. */
      readonly commit: string;
      /** Those of their own commits, such as a sign-off. */
      readonly trailers: readonly string[];
      /** The one whose work they carried on, if any. */
      readonly agent: AgentSpec | null;
    };

/** An agent that has built on an attempt, by its name. */
export interface Builder {
  readonly name: string;
  /** Its first work there has been accepted or refused. */
  readonly isJudged: boolean;
}

/** The failing tests that another builder has written for the attempt, as a change of their own. */
export interface GivenTests {
  readonly base: string;
  readonly commit: string;
}

/** One line of work on a task, through all of its rounds. What judges have said of it is in its verdicts. */
export interface Attempt {
  readonly runId: string;
  readonly id: AttemptId;
  readonly task: string;
  readonly startedAt: Date;
  /** One more than the times that it has been sent back. */
  readonly round: number;
  /** How far it has climbed the ladder of builders, counted from 0. */
  readonly rung: number;
  /** The latest is last. */
  readonly builders: readonly Builder[];
  readonly tests: GivenTests | null;
  /** For an attempt that a person has started afresh: which of the task's notes did that, counted from 1. */
  readonly restartedByNote: number | null;

  /** Both are null until a builder has claimed it. */
  readonly author: Author | null;
  readonly base: Base | null;
  /** The run's count of landings when the work began. It inherits the checks of the tasks that landed after that. */
  readonly landingsBefore: number;
  /** The tasks that had not landed when the work began on top of them. It does not inherit their checks. */
  readonly beganOn: readonly string[];
  /** Its next builder merges the work onto a new base first. */
  readonly isStale: boolean;
  /** What its last builder was to make that base of: a head of the target, and accepted work to put on top of it. */
  readonly nextBase: Base | null;
  /** Null until something has been saved. */
  readonly work: Work | null;
  /** A person's commit, which the attempt's next lane is to make its work. */
  readonly handedIn: string | null;
  /** Everyone whose commits have gone into the work, as `Name <email>`. The latest is last. */
  readonly people: readonly string[];
  /** Its build lanes so far, each of which may have left a ref and a diff. */
  readonly buildLanes: readonly string[];
  /** The lanes that have made a stack with it on top. Each may have left a ref, which is of no use once it has landed. */
  readonly stackLanes: readonly string[];

  readonly summary: string | null;
  /** Why its builder found nothing to change. */
  readonly evidence: string | null;
  /** What its last builder had to say against the findings that sent it back. */
  readonly rebuttals: readonly Rebuttal[];
  readonly triage: TriageVerdict | null;
  /** For advice, whose text is the summary. */
  readonly answer: Omit<Answer, "text"> | null;
}

/** Counts a task's attempts from 1, whether they follow one another or are built at once. */
export function attemptNumber({ id }: Pick<Attempt, "id">): number {
  return Number(id.slice(id.lastIndexOf(":") + 1));
}

/** The agent that has worked on it last, whether or not a person has carried on from there. */
export function agentOf({ author }: Attempt): AgentSpec | null {
  return author && "agent" in author ? author.agent : null;
}

/** With `tests_first`, a task's first attempt only writes its tests. */
export function isWritingTests(task: TaskSpec, { tests, author, people }: Attempt): boolean {
  // A person who hands in a commit has done the whole task.
  return writesTestsFirst(task) && tests === null && author?.type !== "person" && people.length === 0;
}
