import { reviewResultSchema, type ReviewResult, type ShownChange } from "@laneway/agents";
import { LaneFailure, responseTo, type AgentSpec } from "@laneway/domain";
import { runReadOnlyAgent, type Workbench } from "@laneway/lane";
import { BASE_BRANCH, patchOf, summaryOf } from "@laneway/workspace";

/** About 40,000 tokens. Past that, a list of files serves a model better than a diff that it will skim. */
const LONGEST_DIFF_BYTES = 150_000;
const LONGEST_FILE_LIST_BYTES = 50_000;

/** `base` is a commit or a tree. */
export async function showChange({ lane: { mirror }, commit }: Workbench, base: string): Promise<ShownChange> {
  const diff = await patchOf(mirror, base, commit, LONGEST_DIFF_BYTES);
  if (!diff.cut) return { form: "diff", text: diff.text, baseBranch: BASE_BRANCH };
  const { text, cut } = await summaryOf(mirror, base, commit, LONGEST_FILE_LIST_BYTES);
  return { form: "files", text: cut ? `${text}\n[... more files follow ...]` : text, baseBranch: BASE_BRANCH };
}

/** However the agent fails, the outcome is the same: there is no verdict, and so no acceptance. */
export async function askVerdict(
  bench: Workbench,
  agent: AgentSpec,
  prompt: (howToReport: string) => string,
): Promise<ReviewResult> {
  const role = bench.lane.assignment.kind === "final_review" ? "final_review" : "review";
  try {
    return await runReadOnlyAgent(bench, { role, agent, prompt, schema: reviewResultSchema });
  } catch (error) {
    if (!(error instanceof LaneFailure) || responseTo(error.failure.code) !== "attempts") throw error;
    throw new LaneFailure({
      ...error.failure,
      code: "review.no_verdict",
      message: `The review gave no verdict. ${error.message}`,
    });
  }
}
