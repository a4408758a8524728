import { pickPrompt, pickResultSchema, type ShownChange } from "@laneway/agents";
import type { PickAssignment, Success } from "@laneway/domain";
import { obtainChange, Workbench, type LaneContext } from "@laneway/lane";
import { askVerdict, showOneOf } from "./ask-verdict.ts";

/** Has the review agent compare attempts. It only reads, so its worktree needs no set-up. */
export async function pick(lane: LaneContext<PickAssignment>): Promise<Success> {
  const { assignment, mirror } = lane;
  const { choices, change, agent } = assignment;
  const shown: ShownChange[] = [];
  for (const choice of choices) {
    await obtainChange(lane, choice.change);
    shown.push(await showOneOf(choices.length, mirror, { base: choice.change.base, commit: choice.change.work }));
  }

  const bench = await Workbench.open(lane, change.base, change.base);
  const result = await askVerdict(bench, agent, pickResultSchema(choices.length), (howToReport) =>
    pickPrompt(assignment, shown, howToReport),
  );
  return { code: "picked", choice: result.pick ?? null, summary: result.summary ?? null };
}
