import type { Authored } from "./forge.ts";

/** Where a pull request stands. */
export interface PullStatus {
  number: number;
  url: string;
  /** The commit at the head of its branch, and the branch that it is to be merged into. */
  head: string;
  base: string;
  /** It changes when anybody pushes, reviews or comments, but not when CI reports. */
  stamp: string;
  isOpen: boolean;
  /** The commit that its merge has put on `base`, by whichever method. */
  mergedAs: string | null;
}

export interface LineComment {
  id: number;
  body: string;
  path: string;
  line: number | null;
  /** The same for a comment and for the replies to it. It is what `reply` takes. */
  thread: string;
  isResolved: boolean;
}

export interface Review extends Authored {
  id: number;
  state: "approved" | "changes_requested" | "commented" | "dismissed";
  body: string;
  comments: LineComment[];
}

export interface PullRequests {
  /** All that are open in the repository. */
  open(): Promise<PullStatus[]>;
  get(pull: number): Promise<PullStatus>;
  /** The newest from this branch of the repository's own, be it open or not. */
  lastFrom(branch: string): Promise<PullStatus | null>;

  /** Those that have been submitted, oldest first. */
  reviews(pull: number): Promise<Review[]>;
  reply(pull: number, thread: string, body: string): Promise<void>;

  retarget(pull: number, base: string): Promise<void>;
  close(pull: number): Promise<void>;
  /**
   * Asks the forge to merge exactly that head, by the repository's own method and past none of its rules. Null when it
   * has done so or is about to, and otherwise its reason for not doing so yet.
   */
  merge(pull: number, head: string): Promise<string | null>;
}
