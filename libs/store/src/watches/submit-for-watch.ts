import { checkPlan, extendRun, type Draft, type Plan, type Rule } from "@laneway/domain";
import { newRunId } from "@laneway/runtime";
import { statement } from "../connection/database.ts";
import { decideLocked, lockRun } from "../runs/decide.ts";
import { addRun } from "../runs/store-run.ts";
import { actorOf, changeWatch, type LockedWatch } from "./watch-rows.ts";

const RUNS_REMEMBERED = 100;

const newestOpenOnTarget = statement(
  "SELECT id FROM runs WHERE id = ANY($1) AND target = $2 AND ended_at IS NULL ORDER BY number DESC LIMIT 1",
);

/** The watch's plan with these fields. Its settings were valid when the watch was made. */
export function planOfWatch({ watch }: LockedWatch, fields: object = {}): Plan {
  const checked = checkPlan({ ...watch.plan, ...fields });
  if ("plan" in checked) return checked.plan;
  throw new Error(`The plan of watch ${watch.name} is not valid: ${checked.problems[0]?.message}`);
}

/** A new run, in the name of the watch's maker. Returns its id. */
export async function submitForWatch(held: LockedWatch, plan: Plan): Promise<string> {
  const { repo, submittedBy } = held.run;
  const { answer: id, decision } = await addRun(
    held.transaction,
    { id: newRunId(), plan, repo, submittedBy },
    held.now,
  );
  if (decision) held.decisions.push(decision);
  await changeWatch(held, { runs: [...held.watch.runs, id].slice(-RUNS_REMEMBERED) });
  return id;
}

/** The tasks join the watch's open run on their target, since a second one would have to wait for it. Returns their run. */
export async function extendOrSubmit(held: LockedWatch, plan: Plan): Promise<string> {
  const [open] = await held.transaction.rows<{ id: string }>(newestOpenOnTarget, held.watch.runs, plan.target);
  const isExtended = open && (await decideForWatch(held, open.id, (draft) => extendRun(draft, plan.tasks)));
  return isExtended ? open.id : submitForWatch(held, plan);
}

/** A watch's lock is always taken before a run's, so the two cannot wait for each other. */
export async function decideForWatch<T>(held: LockedWatch, run: string, rule: (draft: Draft) => Rule<T>): Promise<T> {
  const { transaction, watch } = held;
  const { answer, decision } = await decideLocked(transaction, await lockRun(transaction, run), actorOf(watch), rule);
  if (decision) held.decisions.push(decision);
  return answer;
}
