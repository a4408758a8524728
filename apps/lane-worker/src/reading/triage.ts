import { triagePrompt, triageResultSchema } from "@laneway/agents";
import { LaneFailure, responseTo, type Success, type TriageAssignment } from "@laneway/domain";
import { headOfBase, openForReading, runReadOnlyAgent, type LaneContext } from "@laneway/lane";
import { branchRef } from "@laneway/workspace";

/** An agent that fails, or gives no evidence, has left a doubt, and so the issue is open. */
export async function triage(lane: LaneContext<TriageAssignment>): Promise<Success> {
  const { assignment, mirror } = lane;
  const commit = await headOfBase(mirror, assignment.base);
  if (assignment.othersBuildOnIt && !(await targetHolds(lane, commit))) {
    const summary = `Other tasks need this on the target, which lacks commits of ${assignment.base}.`;
    return { code: "triaged", triage: { verdict: "open", summary } };
  }
  const bench = await openForReading({ ...lane, assignment: { ...assignment, commit } });
  const result = await runReadOnlyAgent(bench, {
    role: "triage",
    agent: assignment.agent,
    prompt: (howToReport) => triagePrompt(assignment, howToReport),
    schema: triageResultSchema,
  }).catch((error: unknown) => {
    if (!(error instanceof LaneFailure) || responseTo(error.failure.code) !== "attempts") throw error;
    return { verdict: "open", summary: `Triage gave no verdict. ${error.message}` } as const;
  });

  if (result.verdict === "fixed")
    return { code: "triaged", triage: { verdict: "fixed", evidence: result.evidence, commit } };
  return { code: "triaged", triage: { verdict: "open", summary: result.summary ?? null } };
}

async function targetHolds({ mirror, assignment }: LaneContext<TriageAssignment>, commit: string): Promise<boolean> {
  await mirror.obtain(assignment.commit, [branchRef(assignment.target), assignment.commit]);
  return mirror.isAncestor(commit, assignment.commit);
}
