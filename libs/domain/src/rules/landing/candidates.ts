import { Draft } from "../../draft/draft.ts";
import { attemptsOf, nextCandidate, type TaskAtWork } from "../../draft/owner-queries.ts";
import type { Rule } from "../../draft/rule.ts";
import { findTasks } from "../../draft/task-queries.ts";
import { known } from "../../known.ts";
import type { Candidate, CandidateStatus } from "../../records/candidate.ts";
import type { Failure } from "../../records/failure.ts";
import type { Lane } from "../../records/lane.ts";
import { forgetFailures } from "../lanes/renew-retries.ts";
import { addToTally } from "../tally.ts";

/** Tasks wait to land, and no candidate is under way for them. */
export function addCandidate(draft: Draft): Candidate {
  addToTally(draft, { candidates: 1 });
  const { id: runId, tally } = draft.run;
  const candidate: Candidate = { runId, id: `candidate:${tally.candidates}`, parent: null, status: { state: "open" } };
  draft.candidates.add(candidate);
  return candidate;
}

/** For a lane that a candidate owns. */
export function* candidateOfLane(draft: Draft, lane: Lane): Rule<Candidate> {
  const candidate = yield* nextCandidate(draft);
  return known(candidate?.id === lane.owner ? candidate : null, `the candidate of lane ${lane.id}`);
}

/** A recorded candidate is decided only once a lane has seen it on the target. One that is still open came to nothing. */
export function* decideCandidate(draft: Draft, candidate: Candidate): Rule {
  const { status } = candidate;
  draft.candidates.change(candidate, {
    status: status.state === "recorded" ? { state: "landed", stack: status.stack } : { state: "abandoned" },
  });
  yield* forgetFailures(draft, candidate.id);
}

/** What is left of a candidate after a lane has failed. Its commits are given up only when no push of them can arrive. */
export function statusAfterFailure(status: CandidateStatus, { code }: Failure): CandidateStatus {
  if (status.state !== "recorded") return status;
  const hasTargetLeft = code === "target.moved" || code === "target.rewritten";
  const wasRefusedOutright = code === "target.refused" || code === "target.checked_out";
  if (hasTargetLeft || (wasRefusedOutright && !status.inDoubt)) return { state: "open" };
  return { ...status, inDoubt: true };
}

/** Those of the `named` tasks that are in the lane's batch, and still wait to land with exactly the named commit. */
export function* stillWaiting<Named extends { task: string; work: string }>(
  draft: Draft,
  lane: Lane,
  named: readonly Named[],
): Rule<(TaskAtWork & { named: Named })[]> {
  const waiting = (yield* findTasks(draft, lane.batch)).filter(({ status }) => status.state === "landing");
  const attempts = yield* attemptsOf(draft, waiting);
  const found = [];
  for (const each of named) {
    const task = waiting.find(({ id }) => id === each.task);
    const attempt = attempts.get(each.task);
    // Each task is taken once, however often it is named.
    attempts.delete(each.task);
    if (task && attempt?.work?.commit === each.work) found.push({ task, attempt, named: each });
  }
  return found;
}

/** A gate lane has looked at base and the target. */
export function noteWhetherBehind(draft: Draft, behind = false): void {
  draft.changeRun({ syncing: { ...draft.run.syncing, behind } });
}
