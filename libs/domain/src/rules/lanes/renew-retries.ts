import { Draft } from "../../draft/draft.ts";
import { retriesOf, retriesOfAll } from "../../draft/owner-queries.ts";
import type { Rule } from "../../draft/rule.ts";
import type { Owner } from "../../records/owner.ts";
import type { Reason } from "../../records/reason.ts";
import { NO_FAILURES, type Retries } from "../../records/retries.ts";

/** A lane has succeeded, or the owner's work is over, so its failures no longer matter. */
export function* forgetFailures(draft: Draft, owner: Owner): Rule {
  const retries = yield* retriesOf(draft, owner);
  if (hasFailed(retries)) draft.retries.change(retries, NO_FAILURES);
}

/** A person has acted, so the owners get fresh budgets and need not back off. Their next lanes still hear what failed. */
export function* renewRetries(draft: Draft, owners: readonly Owner[]): Rule {
  for (const retries of (yield* retriesOfAll(draft, owners)).filter(hasFailed)) {
    const last = retries.lastFailure;
    const lastFailure = last && { code: last.code, message: last.message, remedy: last.remedy };
    draft.retries.change(retries, { ...NO_FAILURES, lastFailure });
  }
}

/** Sets what the owner's next lane is told of the last one. Its budgets stay as they are. */
export function* setLastFailure(draft: Draft, owner: Owner, lastFailure: Reason | null): Rule {
  const retries = yield* retriesOf(draft, owner);
  if (retries.lastFailure !== lastFailure) draft.retries.change(retries, { lastFailure });
}

/** A lane has got somewhere, so a later wait is bounded from its own start. */
export function* endWaiting(draft: Draft, owners: readonly Owner[]): Rule {
  for (const retries of yield* retriesOfAll(draft, owners)) {
    if (retries.waitingSince !== null) draft.retries.change(retries, { waitingSince: null });
  }
}

/** The owner gets no further lane for the work that it has now, until it is renewed. */
export function* stopTrying(draft: Draft, owner: Owner, reason: Reason): Rule {
  draft.retries.change(yield* retriesOf(draft, owner), { hasGivenUp: true, lastFailure: reason });
}

function hasFailed({ spent, waitingSince, lastFailure }: Retries): boolean {
  return Object.keys(spent).length > 0 || waitingSince !== null || lastFailure !== null;
}
