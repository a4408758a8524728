import { Draft } from "../../draft/draft.ts";
import { attemptOf, findAttempt, liveLanesOf, type TaskAtWork } from "../../draft/owner-queries.ts";
import type { Rule } from "../../draft/rule.ts";
import { findTask, findTasks } from "../../draft/task-queries.ts";
import { isTaken, type Task } from "../../records/task.ts";
import { Refusal } from "../../refusal.ts";
import { entrantsOf, isInContest, moveEntrant } from "../../rules/contest/entrants.ts";
import { outdateLaneOf, outdateLanesOfTask } from "../../rules/lanes/close-lane.ts";
import { beginHandover } from "../../rules/tasks/hand-over.ts";
import { moveOn, returnToPending } from "../../rules/tasks/move-task.ts";
import { reviveTask } from "../../rules/tasks/revive-task.ts";
import { changeTask, setTaskStatus } from "../../rules/tasks/task-status.ts";
import { advance } from "../advance.ts";
import { carryOn } from "./carry-on.ts";
import { requireOpen, requireStillOpen, whyTooLate, wrongState } from "./guards.ts";
import type { TellRequest } from "./requests.ts";

/** Every lane of the task is given all of its notes, in one message. */
const MOST_NOTE_CHARS = 100_000;

/** Gives the task a note, and sees to it that a builder acts on it. No budget and no round is spent. */
export function* tellTask(draft: Draft, id: string, request: TellRequest): Rule {
  requireOpen(draft.run);
  const task = yield* findTask(draft, id);
  yield* requireStillOpen(draft, task);
  const parkedBefore = draft.run.tally.parked;

  // The loop appends to the list, so that it reaches the parts of parts.
  const told = new Set([task]);
  for (const each of told) {
    if (yield* whyTooLate(draft, each)) continue;
    yield* tell(draft, each, request);
    for (const part of yield* findTasks(draft, each.parts)) told.add(part);
  }
  yield* draft.run.tally.parked < parkedBefore ? carryOn(draft) : advance(draft);
}

function* tell(draft: Draft, task: Task, { text, restart = false }: TellRequest): Rule {
  if (yield* isRepeat(draft, task, { text, restart })) return;
  if (restart && isTaken(task))
    throw wrongState(task, "A person has taken it over. Give it back with a retry, and then restart it.");
  if (task.notes.at(-1) !== text) addNote(draft, task, text);
  draft.emit("task.told", { task: task.id, code: restart ? "restart" : null, message: text });
  // Any later lane is given the note with its claim.
  if (!hasOwnWork(task)) return;

  const work = { task, attempt: yield* attemptOf(draft, task) };
  if (restart) yield* beginHandover(draft, task, { to: "new_attempt" });
  if (isInContest(work)) yield* reachEntrants(draft, task, text);
  else if (task.status.state === "building") yield* reachLane(draft, work, text);
  else yield* returnToBuilder(draft, work);
}

function hasOwnWork({ attempt, status }: Task): boolean {
  return attempt !== null && status.state !== "expanded";
}

/** Whether the task's last note was this very one, and has had all the effect that is now asked of it. */
function* isRepeat(draft: Draft, task: Task, { text, restart }: TellRequest): Rule<boolean> {
  const isParked = task.status.state === "needs_human" && !isTaken(task);
  if (task.notes.at(-1) !== text || isParked) return false;
  if (!restart || !hasOwnWork(task) || task.handover?.to === "new_attempt") return true;
  return (yield* attemptOf(draft, task)).restartedByNote === task.notes.length;
}

function addNote(draft: Draft, task: Task, text: string): void {
  const notes = [...task.notes, text];
  if (notes.join("").length > MOST_NOTE_CHARS) {
    throw new Refusal("too_large", {
      code: "request.too_large",
      message: `The notes of task ${task.id} would come to more than ${MOST_NOTE_CHARS} characters.`,
      action: "Shorten this one, or put the text in a file on the target and name that.",
    });
  }
  changeTask(draft, task, { notes });
}

/** An agent that takes notes in mid-turn goes on. Any other is stopped, and its next lane starts on its saved work. */
function* reachLane(draft: Draft, { attempt }: TaskAtWork, text: string): Rule {
  const [lane] = yield* liveLanesOf(draft, [attempt.id]);
  // These two run no builder. What comes after them is given the note.
  if (lane?.state !== "claimed" || lane.kind === "plan" || lane.kind === "adopt") return;
  if (lane.notesHeard === null) yield* outdateLaneOf(draft, attempt.id);
  else draft.lanes.change(lane, { notes: [...lane.notes, text] });
}

/** Those that have finished did so without the note, and are built on once more. */
function* reachEntrants(draft: Draft, task: Task, text: string): Rule {
  for (const { attempt, stage } of entrantsOf(task)) {
    const work = { task, attempt: yield* findAttempt(draft, attempt) };
    if (stage === "building") yield* reachLane(draft, work, text);
    if (stage !== "checking" && stage !== "passed") continue;
    yield* outdateLaneOf(draft, attempt);
    moveEntrant(draft, work, { stage: "building" });
  }
}

/** Whatever was judged or accepted so far was made without the note. */
function* returnToBuilder(draft: Draft, work: TaskAtWork): Rule {
  const { task, attempt } = work;
  const { status } = task;
  if (status.state === "needs_human" && !isTaken(task)) return yield* reviveTask(draft, task, "building");
  if ("resumeAt" in status) return setTaskStatus(draft, task, { ...status, resumeAt: "building" });

  yield* outdateLanesOfTask(draft, task);
  if (status.state === "delivered") return yield* returnToPending(draft, work, "building");
  if (status.state === "landing") draft.attempts.change(attempt, { isStale: true });
  yield* moveOn(draft, work, "building");
}
