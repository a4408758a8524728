import { z } from "zod";
import type { Asked } from "./remark.ts";

/** A cron expression is read in its time zone. */
export type Schedule = { readonly everyMs: number } | { readonly cron: string; readonly timezone: string };

/** A selected issue that cannot be built yet. `why` reads on from its number. */
export const heldIssueSchema = z.object({ issue: z.int(), why: z.string() });
export type HeldIssue = z.infer<typeof heldIssueSchema>;

/** A task that answers remarks, whose threads get their replies once it has ended. */
export interface FollowUp {
  readonly run: string;
  readonly task: string;
  readonly asked: readonly Asked[];
}

/** What a watch looks at, with what it has to remember from one look to the next. */
export type WatchSubject =
  /** Nothing: it submits its plan on each tick. */
  | { readonly type: "plan" }
  | {
      readonly type: "issues";
      readonly labels: readonly string[];
      readonly milestone: string | null;
      readonly held: readonly HeldIssue[];
    }
  /** A run's single pull request, which outlives the run. */
  | {
      readonly type: "pull_request";
      readonly number: number;
      readonly url: string;
      /** The forge's mark of the last change that was read, and the ids of the remarks that have become tasks. */
      readonly stamp: string | null;
      readonly heard: readonly string[];
      readonly followUps: readonly FollowUp[];
    };

export const WATCH_TYPES: readonly WatchSubject["type"][] = ["plan", "issues", "pull_request"];

/**
 * A standing order. Every lane belongs to a run, so a watch has one of its own, in the state `watching`. That run has
 * no task and is never shown. It holds the watch's repository, pool and maker, and its lock is the watch's.
 */
export interface Watch {
  /** The id of that run. */
  readonly id: string;
  readonly name: string;
  readonly subject: WatchSubject;
  /** Null for a pull request, which is read as often as the scheduler's settings say. */
  readonly schedule: Schedule | null;
  /** As it was written. Unless the subject is the plan itself, it has no tasks. */
  readonly plan: Readonly<Record<string, unknown>>;
  /** The token that it ends with. Null for the operator's, which is a setting and has no row. */
  readonly token: string | null;

  readonly dueAt: Date;
  readonly lastTickAt: Date | null;
  /** The last runs that it has submitted, the newest last. */
  readonly runs: readonly string[];
  readonly endedAt: Date | null;
  readonly endedBecause: string | null;
}
