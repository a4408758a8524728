import { previewPlan, type PreviewOptions } from "@laneway/domain";
import type { Query } from "@laneway/forge";
import { EXIT, type ExitStatus } from "../exit-status.ts";
import { printResult, type OutputOptions } from "../terminal/output.ts";
import { previewView } from "../views/preview.ts";
import type { IssueFlags } from "./issue-flags.ts";
import { plansOfIssues } from "./issue-plans.ts";

export async function previewIssues(
  file: string | undefined,
  query: Query,
  options: IssueFlags & OutputOptions & PreviewOptions,
): Promise<ExitStatus> {
  const { plans, leftOut } = await plansOfIssues(file, query, options, { toPreview: true });
  const previews = plans.map(({ plan }) => ({ plan, preview: previewPlan(plan, options) }));
  const runs = previews.map(({ plan, preview }) => ({ target: plan.target, ...preview }));
  const views = previews.map(({ plan, preview }) => previewView(plan, preview));
  printResult(options, { runs, left_out: leftOut }, () => views.join("\n\n") || "No issue is left to run.");
  return EXIT.done;
}
