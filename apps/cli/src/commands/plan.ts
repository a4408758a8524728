import { previewPlan } from "@laneway/domain";
import { EXIT, type ExitStatus } from "../exit-status.ts";
import { loadPlan } from "../plan-source.ts";
import { type OutputOptions, printResult } from "../terminal/output.ts";
import { previewView } from "../views/preview.ts";
import type { PlanFlags } from "../plan-flags.ts";

export default async function preview(file: string, options: OutputOptions & PlanFlags): Promise<ExitStatus> {
  const { plan } = await loadPlan(file, options, { toPreview: true });
  const result = previewPlan(plan);
  printResult(options, result, () => previewView(plan, result));
  return EXIT.done;
}
