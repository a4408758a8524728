import { Draft } from "../../draft/draft.ts";
import { findDelivery } from "../../draft/owner-queries.ts";
import type { Rule } from "../../draft/rule.ts";
import { isPerTask } from "../../plan/forge-keys.ts";
import { traitsOf } from "../../plan/mode.ts";
import type { Delivery } from "../../records/delivery.ts";
import { isComplete, type Run } from "../../records/run.ts";
import { outcomeOf, type Task } from "../../records/task.ts";

/** Triage alone leaves no trace on an issue that it does not find fixed. */
function isShownOnForge(task: Task): boolean {
  if (task.spec.issue === undefined) return false;
  return traitsOf(task.spec).work !== "triage" || outcomeOf(task) === "unchanged";
}

function pullRequestStanding(run: Run): string | null {
  const { settings, tally, halt } = run;
  if (!settings.pull_request || isPerTask(settings) || tally.landings === 0) return null;
  const end = halt?.into === "cancelled" ? "cancelled" : isComplete(run);
  return [settings.pull_request, tally.tasks, tally.done, tally.parked, end].join();
}

/** Adds what this decision has done so far to what the forge is owed. Returns the run's delivery, if it has one. */
export function* noteNews(draft: Draft): Rule<Delivery | undefined> {
  const news = [...draft.newsworthy].filter(isShownOnForge).map(({ id }) => id);
  draft.newsworthy.clear();
  const standing = pullRequestStanding(draft.run);
  const stored = yield* findDelivery(draft);
  if (news.length === 0 && standing === (stored?.standing ?? null)) return stored;

  const delivery = stored ?? addDelivery(draft);
  draft.deliveries.change(delivery, { isOwed: true, standing, due: [...new Set([...delivery.due, ...news])] });
  return delivery;
}

function addDelivery(draft: Draft): Delivery {
  const runId = draft.run.id;
  const delivery = { runId, isOwed: false, hasBegun: false, due: [], sending: [], standing: null, pullRequest: null };
  draft.deliveries.add(delivery);
  return delivery;
}
