import type { RunPlan } from "@laneway/api";
import { checkPlan } from "@laneway/domain";
import { stringify } from "yaml";
import { indent, table } from "../terminal/layout.ts";
import { colors } from "../terminal/output.ts";
import { plainLine, spellControls } from "../terminal/plain-text.ts";
import { formatCost, paintState } from "./figures.ts";
import { previewView } from "./preview.ts";

/** An approval covers every command and prompt in the plan, so none of it is cut or hidden. */
export function runPlanView({ run, state, digest, base, base_commit, target, budget, plan, preview }: RunPlan): string {
  const checked = checkPlan(plan);
  const cost = budget.cost_usd === null ? "no limit on cost" : formatCost(budget.cost_usd);
  const facts = table([
    ["Run", `${run}, ${paintState(state)}`],
    ["Base", `${plainLine(base ?? "the default branch")} at ${base_commit ?? "a commit that is not known yet"}`],
    ["Target", plainLine(target)],
    ["Budget", `${cost}, ${budget.lanes} lanes, ${budget.parallel} at once`],
    ["Digest", digest ?? "not known yet"],
  ]);
  return [
    `${colors.bold("Plan")}\n${indent(spellControls(stringify(plan, { lineWidth: 0 })).trimEnd())}`,
    preview && "plan" in checked ? previewView(checked.plan, preview) : "",
    facts.join("\n"),
    state === "proposed" && digest ? `Approve it with: laneway approve ${run} --digest ${digest}` : "",
  ]
    .filter(Boolean)
    .join("\n\n");
}
