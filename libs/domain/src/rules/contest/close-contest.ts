import { Draft } from "../../draft/draft.ts";
import { findAttempt, findAttempts, isAtWork, verdictsOn } from "../../draft/owner-queries.ts";
import type { Rule } from "../../draft/rule.ts";
import { known } from "../../known.ts";
import { hasReviewer } from "../../plan/roles.ts";
import { attemptNumber } from "../../records/attempt.ts";
import type { Entrant, Task } from "../../records/task.ts";
import { moveOn, parkTask } from "../tasks/move-task.ts";
import { changeTask } from "../tasks/task-status.ts";
import { entrantsOf, finalistsOf } from "./entrants.ts";

/** From the most promising to the least. */
const STAGES: readonly Entrant["stage"][] = ["passed", "checking", "set_aside", "building", "stuck"];

/** Closes each contest whose entrants have all come to rest, unless that leaves a choice for the review agent. */
export function* settleContests(draft: Draft): Rule {
  for (const task of draft.toRevisit) {
    const finalists = task.status.state === "building" ? finalistsOf(task) : null;
    if (finalists === null || task.skip !== null || (yield* isAtWork(draft, task))) continue;
    if (finalists.length === 0) yield* goOnWithOne(draft, task);
    else if (finalists.length === 1) yield* declareWinner(draft, task, null, "It alone has passed the checks.");
    else if (!hasReviewer(task.spec, draft.run.settings))
      yield* declareWinner(draft, task, null, "The plan has no review agent to pick one.");
  }
}

/** The winner goes to its review like any other work. Without a `choice`, it is the first that has raised no doubt. */
export function* declareWinner(draft: Draft, task: Task, choice: Entrant | null, why: string): Rule {
  const winner = choice ?? (yield* leastDoubted(draft, finalistsOf(task) ?? []));
  yield* closeContest(draft, task, winner, why);
  yield* moveOn(draft, { task, attempt: yield* findAttempt(draft, winner.attempt) }, "reviewing");
}

/** A person has stepped in. The task is left with the entrant that has got the furthest. */
export function* cutContestShort(draft: Draft, task: Task): Rule {
  yield* closeContest(draft, task, yield* mostPromising(draft, task), "A person has stepped in.");
}

/** Further rounds for all would multiply their cost, so one gets them. */
function* goOnWithOne(draft: Draft, task: Task): Rule {
  const entrant = yield* mostPromising(draft, task);
  yield* closeContest(draft, task, entrant, "None has passed the checks.");
  if (entrant.stage === "stuck") parkTask(draft, task, entrant.reason, "building");
}

function* leastDoubted(draft: Draft, finalists: readonly Entrant[]): Rule<Entrant> {
  for (const finalist of finalists) {
    const verdicts = yield* verdictsOn(draft, finalist.attempt);
    if (!verdicts.some(({ result }) => result === "doubted")) return finalist;
  }
  return known(finalists[0], "a finalist");
}

function* mostPromising(draft: Draft, task: Task): Rule<Entrant> {
  const entrants = entrantsOf(task);
  const attempts = yield* findAttempts(
    draft,
    entrants.map(({ attempt }) => attempt),
  );
  const withWork = new Set(attempts.filter(({ work }) => work !== null).map(({ id }) => id));
  const rank = ({ stage, attempt }: Entrant): number => 2 * STAGES.indexOf(stage) + (withWork.has(attempt) ? 0 : 1);
  return known(entrants.toSorted((a, b) => rank(a) - rank(b))[0], "an entrant");
}

/** The others keep their rows and their refs, and the event names their commits, so their work can still be found. */
function* closeContest(draft: Draft, task: Task, kept: Entrant, why: string): Rule {
  const entrants = entrantsOf(task);
  const others = entrants.filter((entrant) => entrant !== kept).map(({ attempt }) => attempt);
  const commits = (yield* findAttempts(draft, others)).flatMap(({ work }) => work?.commit ?? []);
  const rest = commits.length > 0 ? ` The work that is left behind is in ${commits.join(", ")}.` : "";
  const message = `Of ${entrants.length} attempts, number ${attemptNumber({ id: kept.attempt })} goes on. ${why}${rest}`;
  draft.emit("task.picked", { task: task.id, message });
  changeTask(draft, task, { attempt: kept.attempt, contest: { isOpen: false, entrants } });
}
