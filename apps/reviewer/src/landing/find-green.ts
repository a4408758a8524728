import {
  findCulprit,
  shellChecks,
  type Check,
  type Failure,
  type LandAssignment,
  type Landing,
  type ResultOf,
} from "@laneway/domain";
import { note, type LaneContext } from "@laneway/lane";
import { CheckedTree, checkFailed } from "../checks/checked-tree.ts";
import { forgeCiFailure } from "../forge/forge-ci.ts";
import type { Step } from "./stack.ts";

export interface Verdicts {
  tip: string;
  landings: Landing[];
  sentBack: ResultOf<"landed">["sentBack"];
}

/**
 * Checks the whole stack at once, and on red searches for its longest green prefix. The task that follows the prefix
 * goes back. Those behind it were judged on top of it, so they get no verdict, and wait for the next landing.
 */
export async function findGreen(
  lane: LaneContext<LandAssignment>,
  head: string,
  steps: readonly Step[],
): Promise<Verdicts> {
  const stacked = steps.filter((step) => "commit" in step);
  const search = findCulprit<RedPrefix>(
    shellChecks(lane.assignment.settings),
    stacked.map(({ entry }) => entry),
  );
  let probe = search.next();
  while (!probe.done) {
    const { length, checks } = probe.value;
    probe = search.next(await checkPrefix(lane, head, stacked.slice(0, length), checks));
  }

  const { red } = probe.value;
  const green = stacked.slice(0, probe.value.green);
  const culprit = stacked[green.length];
  const judged = culprit ? steps.slice(0, steps.indexOf(culprit)) : steps;
  const sentBack = judged.flatMap((step) => ("conflict" in step ? [{ ...workOf(step), failure: step.conflict }] : []));
  if (culprit && red) sentBack.push({ ...workOf(culprit), failure: red.failure });
  return {
    tip: green.at(-1)?.tip ?? head,
    landings: green.map((step) => ({ ...workOf(step), commit: step.commit })),
    sentBack,
  };
}

function workOf({ entry }: Step): { task: string; work: string } {
  return { task: entry.id, work: entry.change.work };
}

interface RedPrefix {
  check: Check | null;
  failure: Failure;
}

async function checkPrefix(
  lane: LaneContext<LandAssignment>,
  head: string,
  prefix: readonly Step[],
  checks: readonly Check[],
): Promise<RedPrefix | null> {
  const tasks = prefix.map(({ entry }) => entry.id).join(", ") || "no task";
  if (checks.length > 0) note(lane, `checking the target with ${tasks}`);
  const tip = prefix.at(-1)?.tip ?? head;
  const red = await new CheckedTree(lane, tip, head).firstRed(checks);
  if (red)
    return { check: red.check, failure: checkFailed(red, " once the change is merged with what has landed since") };
  const failure = tip === head ? null : await forgeCiFailure(lane, tip);
  return failure && { check: null, failure };
}
