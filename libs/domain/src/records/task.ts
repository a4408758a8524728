import { mayBuildOnAccepted } from "../plan/gate.ts";
import type { TaskSpec } from "../plan/task-schema.ts";
import type { Footprint } from "../scope/start-round.ts";
import type { Attempt } from "./attempt.ts";
import { seatsOf, type AttemptId, type Owner } from "./owner.ts";
import type { Reason } from "./reason.ts";
import type { Stage, TaskOutcome } from "./states.ts";
import type { Usage } from "./usage.ts";

/** How a task that is done has ended. `landing` is its number among the run's landings. */
export type TaskEnding =
  | { readonly outcome: "landed"; readonly commit: string; readonly landing: number }
  /** `landing` is null when it was found to be done already, and so never reached the gate. */
  | { readonly outcome: "unchanged"; readonly landing: number | null }
  | { readonly outcome: "answered" }
  | { readonly outcome: "split"; readonly summary: string }
  /** `wasDropped`: an amendment left it out, and nobody skipped it by name. */
  | { readonly outcome: "skipped"; readonly wasDropped: boolean };

export type TaskStatus =
  | { readonly state: "pending"; readonly resumeAt: Stage }
  | { readonly state: "building" | "reviewing" }
  /** Tasks land in the order of `place`, which is the order in which they were accepted. */
  | { readonly state: "landing"; readonly place: number }
  | { readonly state: "delivered" | "expanded" }
  | { readonly state: "needs_human"; readonly resumeAt: Stage; readonly reason: Reason }
  | ({ readonly state: "done"; readonly endedAt: Date } & TaskEnding)
  | { readonly state: "cancelled"; readonly endedAt: Date };

/** A task whose builder has used up its attempts goes to the plan agent, but only once. */
export type Replan = { readonly state: "unused" | "used" } | { readonly state: "due"; readonly gaveUpOn: Reason };

/** Who gets a task that a person has interrupted: a builder that starts afresh, or that person. */
export type Handover = { readonly to: "new_attempt" } | { readonly to: "person"; readonly name: string };

/** Where one of the attempts that `best_of` builds at once stands. */
export type EntrantStatus =
  | { readonly stage: "building" | "checking" | "passed" }
  /** It needs another round, which it gets only if none of the others passes. */
  | { readonly stage: "set_aside" }
  /** It would need a person. */
  | { readonly stage: "stuck"; readonly reason: Reason };

export type Entrant = EntrantStatus & { readonly attempt: AttemptId };

/** While it is open, the task's own `attempt` is the first entrant, and the task counts as building. */
export interface Contest {
  readonly isOpen: boolean;
  readonly entrants: readonly Entrant[];
}

/** The reviewers that judge a task side by side. */
export interface Panel {
  /** The most that it has had. Each may still have a lane, after an amendment has made the panel smaller. */
  readonly seats: number;
  /** While it sits on work that has passed its checks: the number of the run's last verdict before that. */
  readonly sitsAfter: number | null;
}

/** A node of the plan, and where it stands. The work on it is in its `Attempt`. */
export interface Task {
  readonly runId: string;
  readonly id: string;
  readonly position: number;
  readonly priority: number;
  readonly spec: TaskSpec;
  /** Of the spec as it was submitted. Retries and the builder's requests change the spec, but not this. */
  readonly submittedDigest: string;
  /** What people have told it, oldest first. */
  readonly notes: readonly string[];

  readonly status: TaskStatus;
  /** Null until it first starts. */
  readonly attempt: AttemptId | null;
  /** Set while a skip waits for the task's lane or its landing to end. `dropped` is an amendment's skip. */
  readonly skip: "alone" | "with_dependents" | "dropped" | null;
  /** Set while a restart or a take-over waits for the task's lane to save its work. */
  readonly handover: Handover | null;
  readonly replan: Replan;
  /** Each is null until the task first has one. */
  readonly contest: Contest | null;
  readonly panel: Panel | null;

  /** A split task waits for its parts as it would for dependencies. */
  readonly parent: string | null;
  readonly parts: readonly string[];
  readonly depth: number;
  readonly dependents: readonly string[];
  readonly openDependencies: number;
  /** Of `openDependencies`, those that are offered, or that the pull request on which it can be stacked stands for. */
  readonly offeredDependencies: number;

  /** It is accepted and waits to land, and others may start on top of it. */
  readonly isOffered: boolean;
  /** The tasks that have started on top of it since it was last offered. */
  readonly followers: readonly string[];
  /** While it is in flight: the offered tasks that it has started on top of, and that have yet to land before it. */
  readonly follows: readonly string[];
  /** One of those has been taken back. It waits for its own lane to save its work, and is then pending again. */
  readonly isStopping: boolean;

  readonly footprint: Footprint;
  /** The held scope entry that last kept it waiting, or "". Only a shortcut: see `StartRound.skippable`. */
  readonly queue: string;

  readonly usage: Usage;
}

/** It waits for nothing but a place and its locks. */
export function isReady(task: Pick<Task, "status" | "spec" | "openDependencies" | "offeredDependencies">): boolean {
  const { status, spec, openDependencies, offeredDependencies } = task;
  if (status.state !== "pending") return false;
  return openDependencies === 0 || (openDependencies === offeredDependencies && mayBuildOnAccepted(spec));
}

/** All that may have a live lane for the task. */
export function ownersOf({ attempt, contest, panel }: Task): Owner[] {
  if (attempt === null) return [];
  if (contest?.isOpen) return contest.entrants.map((entrant) => entrant.attempt);
  return [attempt, ...seatsOf(attempt, panel?.seats ?? 0)];
}

/** A person has taken it over, or is about to. */
export function isTaken({ status, handover }: Task): boolean {
  return handover?.to === "person" || (status.state === "needs_human" && status.reason.code === "task.taken");
}

export function outcomeOf({ status }: Task): TaskOutcome | null {
  return status.state === "done" ? status.outcome : null;
}

/** The commit on the target that holds the task, once it has landed. */
export function landedCommitOf({ status }: Task): string | null {
  return "commit" in status ? status.commit : null;
}

export function landingNumberOf({ status }: Task): number | null {
  return "landing" in status ? status.landing : null;
}

/** A split task has no work of its own, so its summary is that of its parts. */
export function taskSummary({ status }: Task, attempt: Attempt | undefined): string | null {
  return "summary" in status ? status.summary : (attempt?.summary ?? null);
}

export function waitsFor({ spec, parts }: Task): string[] {
  return [...new Set([...spec.depends_on, ...parts])];
}

export interface Urgency {
  readonly priority: number;
  readonly position: number;
}

export function byUrgency(a: Urgency, b: Urgency): number {
  return a.priority - b.priority || a.position - b.position;
}

/** The first of those `tasks` that wait to land, in the order of their acceptance. */
export function firstToLand(tasks: readonly Task[], limit: number): Task[] {
  const waiting = tasks.flatMap((task) =>
    task.status.state === "landing" ? [{ task, place: task.status.place }] : [],
  );
  return waiting
    .toSorted((a, b) => a.place - b.place)
    .slice(0, limit)
    .map(({ task }) => task);
}
