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

export interface ImportOptions {
  includeDone?: boolean;
  /** Which of a Task Master file's lists to take. */
  tag?: string;
}

export interface Source extends ImportOptions {
  name: string;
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
}

export function cannotImport(message: string, action: string): Refusal {
  return new Refusal("invalid", { code: "plan.invalid", message, action });
}
