import type { ShownChange } from "@laneway/agents";
import { LaneFailure, responseTo, type AgentSpec } from "@laneway/domain";
import { runReadOnlyAgent, type Workbench } from "@laneway/lane";
import { BASE_BRANCH, patchOf, summaryOf, type Mirror } from "@laneway/workspace";
import type { z } from "zod";

/** About 40,000 tokens. Past that, a list of files serves a model better than a diff that it will skim. */
const LONGEST_DIFF_BYTES = 150_000;
const LONGEST_FILE_LIST_BYTES = 50_000;

/** `base` is a commit or a tree. */
export function showChange({ lane, commit }: Workbench, base: string): Promise<ShownChange> {
  return showOneOf(1, lane.mirror, { base, commit });
}

/** For a prompt that has to hold `count` changes. */
export async function showOneOf(
  count: number,
  mirror: Mirror,
  { base, commit }: { base: string; commit: string },
): Promise<ShownChange> {
  const diff = await patchOf(mirror, base, commit, Math.floor(LONGEST_DIFF_BYTES / count));
  if (!diff.cut) return { form: "diff", text: diff.text, baseBranch: BASE_BRANCH };
  const { text, cut } = await summaryOf(mirror, base, commit, Math.floor(LONGEST_FILE_LIST_BYTES / count));
  return { form: "files", text: cut ? `${text}\n[... more files follow ...]` : text, baseBranch: BASE_BRANCH };
}

/** However the agent fails, the outcome is the same: there is no verdict, and so no acceptance. */
export async function askVerdict<Verdict>(
  bench: Workbench,
  agent: AgentSpec,
  schema: z.ZodType<Verdict>,
  prompt: (howToReport: string) => string,
): Promise<Verdict> {
  const role = bench.lane.assignment.kind === "final_review" ? "final_review" : "review";
  try {
    return await runReadOnlyAgent(bench, { role, agent, prompt, schema });
  } catch (error) {
    if (!(error instanceof LaneFailure) || responseTo(error.failure.code) !== "attempts") throw error;
    throw new LaneFailure({
      ...error.failure,
      code: "review.no_verdict",
      message: `The review gave no verdict. ${error.message}`,
    });
  }
}
