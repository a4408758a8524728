import { randomBytes } from "node:crypto";
import { laneRef, NO_USAGE, type Assignment, type Candidate, type LaneResult, type Progress } from "@laneway/domain";

const newCommit = () => randomBytes(20).toString("hex");

interface SimulatedFinish {
  /** To be recorded first. */
  candidate?: Candidate;
  progress: Progress;
  result: LaneResult;
}

/** What a worker would report for a lane that went well, without git or an agent. */
export function simulatedFinish(assignment: Assignment): SimulatedFinish {
  const progress = { serial: 1, usage: NO_USAGE, work: null };
  switch (assignment.kind) {
    case "prepare": {
      const head = newCommit();
      return { progress, result: { code: "prepared", base: "main", baseCommit: head, head } };
    }
    case "build": {
      const work = { commit: newCommit(), base: assignment.change.base, conflicts: [] };
      return { progress: { ...progress, work }, result: { code: "built", summary: null, evidence: null } };
    }
    case "review":
      return { progress, result: { code: "accepted", summary: null } };
    case "land": {
      const landings = assignment.batch.map(({ id, change }) => ({ task: id, work: change.work, commit: newCommit() }));
      const candidate = {
        from: assignment.head,
        tip: landings.at(-1)!.commit,
        ref: laneRef(assignment.lane),
        landings,
      };
      return { candidate, progress, result: { code: "landed", head: candidate.tip, landings, sentBack: [] } };
    }
    default:
      throw new Error(`A ${assignment.kind} lane is not simulated`);
  }
}
