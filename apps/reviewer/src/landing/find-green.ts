import {
  longestGreenPrefix,
  shellChecks,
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
  const reds = new Map<number, Failure | null>();
  const search = longestGreenPrefix(stacked.length);
  let probe = search.next();
  while (!probe.done) {
    reds.set(probe.value, await checkPrefix(lane, head, stacked.slice(0, probe.value)));
    probe = search.next(reds.get(probe.value) === null);
  }

  const green = stacked.slice(0, probe.value);
  const [culprit, red] = [stacked[green.length], reds.get(green.length + 1)];
  const judged = culprit ? steps.slice(0, steps.indexOf(culprit)) : steps;
  const sentBack = judged.flatMap((step) => ("conflict" in step ? [{ ...workOf(step), failure: step.conflict }] : []));
  if (culprit && red) sentBack.push({ ...workOf(culprit), failure: red });
  return {
    tip: green.at(-1)?.tip ?? head,
    landings: green.map((step) => ({ ...workOf(step), commit: step.commit })),
    sentBack,
  };
}

function workOf({ passenger }: Step): { task: string; work: string } {
  return { task: passenger.id, work: passenger.change.work };
}

async function checkPrefix(
  lane: LaneContext<LandAssignment>,
  head: string,
  prefix: readonly Step[],
): Promise<Failure | null> {
  const checks = [...shellChecks(lane.assignment.settings), ...prefix.flatMap(({ passenger }) => passenger.checks)];
  if (checks.length > 0)
    note(lane, `checking the target with ${prefix.map(({ passenger }) => passenger.id).join(", ")}`);
  const tip = prefix.at(-1)?.tip ?? head;
  const red = await new CheckedTree(lane, tip, head).firstRed(checks);
  if (red) return checkFailed(red, " once the change is merged with what has landed since");
  return tip === head ? null : forgeCiFailure(lane, tip);
}
