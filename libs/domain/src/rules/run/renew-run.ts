import { Draft } from "../../draft/draft.ts";
import { chainOf, findDelivery, retriesOf } from "../../draft/owner-queries.ts";
import { deliveredTasks } from "../../draft/pull-request-queries.ts";
import type { Rule } from "../../draft/rule.ts";
import type { Owner } from "../../records/owner.ts";
import { currentTrouble } from "../../records/retries.ts";
import { renewRetries } from "../lanes/renew-retries.ts";
import { setRunStatus } from "./run-status.ts";

/** The owners of the gate's lanes. */
export function* gateOwners(draft: Draft): Rule<Owner[]> {
  return ["run:prepare", ...(yield* chainOf(draft)).map(({ id }) => id)];
}

/** A person has acted, so whatever had stopped the run as a whole gets a fresh start. */
export function* renewRun(draft: Draft): Rule {
  const delivery = yield* findDelivery(draft);
  if (delivery && currentTrouble(yield* retriesOf(draft, "delivery")))
    draft.deliveries.change(delivery, { isOwed: true });
  yield* renewRetries(draft, [
    ...(yield* gateOwners(draft)),
    "delivery",
    "run:poll",
    "run:plan",
    "run:final_review",
    "run:curate",
  ]);
  // Their lanes may have been held back by the halt.
  for (const task of yield* deliveredTasks(draft)) draft.toRevisit.add(task);
  draft.changeRun({ halt: null, streaks: {}, lockedOut: {} });
}

/** Lets a run that holds no place wait for one, or for its approval first. */
export function enqueue(draft: Draft): void {
  setRunStatus(draft, { state: draft.run.approvalDue ? "proposed" : "queued" });
}
