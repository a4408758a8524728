import assert from "node:assert/strict";
import { landingsOf, runDigest } from "@laneway/domain";
import type { World } from "../world/world.ts";
import { awaitsLanding } from "./awaits-landing.ts";
import type { Checker } from "./checker.ts";

/** Promise 5: doubt never counts as approval. Work goes on only once a reviewer, or a person, has really said yes. */
export function doubtHolds({ git, store }: World): Checker {
  const accepted = new Set<string>();
  const approved = new Set<string | null>();
  /** Attempts, since a doubt goes with the work that a restart or a pick leaves behind. */
  const doubted = new Set<string | null>();
  const hasPassed = new Set<string>();
  const acceptedHeads: string[] = [];
  let isPlanUnread = false;
  return {
    name: "doubt-holds",
    accepted: (task, work) => accepted.add(`${task} ${work}`),
    dismissedDoubts: (task) => doubted.delete(store.tasks.get(task)!.attempt),
    acceptedWhole: (head) => acceptedHeads.push(head),
    approved(subject) {
      approved.add(subject);
      if (subject === runDigest(store.run)) isPlanUnread = false;
    },
    decided({ run, tasks, candidates, lanes, events }) {
      for (const { task, owner, result, isOutdated } of lanes) {
        if (result?.code !== "doubted" || result.flakes.length === 0 || isOutdated) continue;
        if (task !== null) doubted.add(owner);
        // Another lane may have found some of a verifier's tasks green meanwhile, with no flake.
        for (const { id, status, attempt } of result.tasks.map((each) => store.tasks.get(each.task)!))
          if (status.state !== "landing" || !hasPassed.has(id)) doubted.add(attempt);
      }
      for (const candidate of candidates) {
        for (const { task } of landingsOf([candidate]))
          hasPassed[/green|recorded|landed/.test(candidate.status.state) ? "add" : "delete"](task);
      }

      const isFirstPlan =
        events.some(({ type }) => type === "run.planned") &&
        !store.verdicts.some(({ attempt }) => attempt === null) &&
        tasks.length === run.tally.tasks;
      if (isFirstPlan && run.settings.approval === "plan") isPlanUnread = true;
      if (run.status.state === "done" && run.settings.final_review) {
        const isWhole = (head: string) => git.landedOn(run.head).every(({ id }) => git.holds(head, id));
        assert(acceptedHeads.some(isWhole), "the run is done, but no final review has accepted all of it");
      }
      for (const task of tasks.filter((each) => awaitsLanding(store, each))) {
        const { id, spec } = task;
        const work = store.attemptOf(task)!.work!.commit;
        assert(accepted.has(`${id} ${work}`), `${id} is landing without a verdict on its work`);
        assert(!doubted.has(task.attempt), `${id} is landing, though no agent has judged a flake in it`);
        assert(spec.risk !== "critical" || approved.has(`${id} ${work}`), `${id} is landing without an approval`);
      }
    },
    assigned(assignment) {
      // These run none of the plan's commands.
      if (["prepare", "publish"].includes(assignment.kind) || (assignment.kind === "land" && assignment.candidate))
        return;
      const { run } = store;
      const isApproved = run.settings.approval === "required" ? approved.has(runDigest(run)) : !isPlanUnread;
      assert(isApproved, `a ${assignment.kind} lane has started under a plan that nobody approved`);
    },
  };
}
