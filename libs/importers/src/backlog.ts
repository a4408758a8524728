import { type PlanInput, Refusal } from "@laneway/domain";

export type TaskInput = NonNullable<PlanInput["tasks"]>[number];

/** Shelved work is deferred or cancelled: it is not done, and is not to be run. */
export type Progress = "open" | "finished" | "shelved";

/** One entry of another tool's plan. */
export interface Item extends Pick<TaskInput, "checks" | "risk" | "priority"> {
  id: string;
  title: string;
  prompt: string;
  progress: Progress;
  dependsOn: string[];
  /** An item with children is not itself work. */
  parent?: string;
  /** Stages go in turn. Their items are next to one another. */
  stage?: number;
  /** Where the format has none, it is guessed from `describedBy`, or else from the prompt. */
  scope?: string[];
  describedBy?: string;
}

export interface Backlog {
  settings?: Pick<PlanInput, "title" | "context" | "parallel">;
  items: Item[];
}

/** The repository that a plan is for. */
export interface PlanRepository {
  /** The files that git tracks. */
  files: readonly string[];
  /** The path from its root to the folder that holds the plan, if the plan is inside it. */
  folderOfPlan?: string;
}

export interface ImportOptions {
  includeDone?: boolean;
  /** Which of a Task Master file's lists to take. */
  tag?: string;
  /** Called only for another tool's plan, so that reading one of Laneway's own costs no look at the repository. */
  repository?: () => PlanRepository | undefined;
}

export interface Source extends ImportOptions {
  name: string;
  /** True when `name` is a folder of task files. The text is then empty. */
  isFolder?: boolean;
  text: string;
  /** The text as one JSON value; undefined when it is not one. */
  json: unknown;
  /** Tells the user of something that was guessed or left out. */
  note: (text: string) => void;
}

export interface Format {
  name: string;
  recognises: (source: Source) => boolean;
  read: (source: Source) => Backlog;
  /** Whether the file's lists have tags, so that `tag` means something. */
  hasTags?: (source: Source) => boolean;
}

export function cannotImport(message: string, action: string): Refusal {
  return new Refusal("invalid", { code: "plan.invalid", message, action });
}
