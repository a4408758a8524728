import assert from "node:assert/strict";
import {
  agentName,
  heldUntil,
  isFailure,
  isSetUpFailure,
  ladderOf,
  responseTo,
  type Failure,
  type Owner,
} from "@laneway/domain";
import { SPARE } from "../world/random-judging.ts";
import type { World } from "../world/world.ts";
import type { Checker } from "./checker.ts";

/** A task climbs its ladder by one for each failure and return, and a fallback works only in place of an agent that cannot. */
export function rightAgent(world: World): Checker {
  const { store } = world;
  /** By attempt. One that takes another's place starts from where the rules put it. */
  const rungs = new Map<string, number>();
  const haveBeenUnable = new Set<string>();

  const spentBefore = new Map<string, number>();

  const spentBy = (owner: Owner) => store.retries.get(owner)?.spent["attempts.build"] ?? 0;
  const climb = (attempt: string) => {
    if (store.attempts.get(attempt)!.author?.type !== "person") rungs.set(attempt, rungs.get(attempt)! + 1);
  };
  const isAgentsFault = ({ code }: Failure) => responseTo(code) === "attempts" && !isSetUpFailure(code);

  return {
    name: "right-agent",
    decided({ attempts, lanes, verdicts, retries, events }) {
      for (const { id, rung } of attempts) if (!rungs.has(id)) rungs.set(id, rung);
      for (const { id, kind, owner, agent, result, isOutdated } of lanes) {
        if (result?.code === "agent.auth" || result?.code === "agent.rate_limited") haveBeenUnable.add(agent!);
        const hasJustEnded = events.some(({ type, lane }) => type === "lane.ended" && lane === id);
        if (!hasJustEnded || isOutdated || !["build", "triage", "advise"].includes(kind)) continue;
        // A request to change the plan that is refused shows only in what it has spent.
        const wasRefused = spentBy(owner) > (spentBefore.get(owner) ?? 0);
        if (isFailure(result!) ? isAgentsFault(result) : wasRefused) climb(owner);
      }
      for (const { owner } of retries) spentBefore.set(owner, spentBy(owner));
      for (const { attempt, judge, failure } of verdicts) {
        if (attempt !== null && failure !== null && failure.code !== "merge.conflict" && judge !== "panelist")
          climb(attempt);
      }
    },
    assigned(assignment) {
      const { agent: name, owner } = store.lanes.get(assignment.lane)!;
      if (name === null || !("agent" in assignment) || assignment.taskId === null) return;
      const given = agentName(assignment.agent);
      const first = given.replace(SPARE, "");
      assert(given === name, `lane ${assignment.lane} counts as ${name}'s, but is given to ${given}`);
      assert(!heldUntil([given], store.holds, world.now), `${given} is given a lane while it is held`);
      assert(given === first || haveBeenUnable.has(first), `${given} has taken over from ${first} for no reason`);
      if (assignment.kind !== "build") return;
      const ladder = ladderOf(assignment.settings).map(agentName);
      const expected = ladder[rungs.get(owner)!] ?? ladder.at(-1);
      assert(first === expected, `${assignment.taskId} is built by ${first}, and not by ${expected}`);
    },
  };
}
