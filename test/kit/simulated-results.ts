import { randomBytes } from "node:crypto";
import {
  laneRef,
  NO_USAGE,
  sha256,
  type Assignment,
  type CandidateStack,
  type LaneOrder,
  type LaneResult,
  type Progress,
} from "@laneway/domain";

const newCommit = () => randomBytes(20).toString("hex");

interface SimulatedFinish {
  /** To be recorded first. */
  candidate?: CandidateStack;
  progress: Progress;
  result: LaneResult;
}

/** What a worker would report for a lane that went well, without git or an agent. */
export function simulatedFinish(assignment: Assignment | LaneOrder): SimulatedFinish {
  const progress = { serial: 1000, usage: NO_USAGE, work: null };
  switch (assignment.kind) {
    case "panel_review":
    case "pick":
      throw new Error("A simulated worker plays no panel and no contest.");
    case "prepare": {
      const baseCommit = assignment.baseCommit ?? newCommit();
      return { progress, result: { code: "prepared", base: "main", baseCommit, head: assignment.head ?? baseCommit } };
    }
    case "build": {
      const work = {
        commit: newCommit(),
        base: assignment.accepted.length > 0 ? newCommit() : assignment.change.base,
        conflicts: [],
      };
      return { progress: { ...progress, work }, result: { code: "built", summary: null, evidence: null } };
    }
    case "adopt": {
      const work = { commit: newCommit(), base: assignment.change.base };
      const people = ["A Person <person@example.com>"];
      return { progress, result: { code: "adopted", work, summary: null, people, trailers: [] } };
    }
    case "plan": {
      const id = assignment.replan?.task.id ?? `planned-in-${assignment.lane}`;
      return { progress, result: { code: "planned", tasks: [{ id }], summary: null } };
    }
    case "advise":
      return {
        progress,
        result: { code: "answered", answer: { text: "Yes.", length: 4, digest: sha256("Yes."), cut: false } },
      };
    case "triage":
      return { progress, result: { code: "triaged", triage: { verdict: "open", summary: null } } };
    case "curate":
      return { progress, result: { code: "curated", lessons: [] } };
    case "publish":
      return { progress, result: { code: "published", pullRequest: null } };
    case "review":
    case "final_review":
      return { progress, result: { code: "accepted", summary: null } };
    case "watch":
    case "deliver":
    case "poll":
      throw new Error("A simulated worker has no forge to read");
    case "stack":
    case "verify":
      throw new Error("A simulated lander never hands its landing over");
    case "land": {
      const landings = assignment.batch.map(({ id, change }) => ({ task: id, work: change.work, commit: newCommit() }));
      const candidate = assignment.candidate ?? {
        from: assignment.head,
        tip: landings.at(-1)?.commit ?? assignment.head,
        ref: laneRef(assignment.lane),
        landings,
      };
      return {
        candidate,
        progress,
        result: { code: "landed", head: candidate.tip, landings: candidate.landings, sentBack: [] },
      };
    }
  }
}
