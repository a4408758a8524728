import { findDelivery } from "../draft/owner-queries.ts";
import { deliveredTasks } from "../draft/pull-request-queries.ts";
import { everyTask, tasksInFlight } from "../draft/task-queries.ts";
import { settingsNeedForge } from "../plan/forge-keys.ts";
import { forgeRightsFor, namesWorkflows } from "../plan/forge-rights.ts";
import { isWorking } from "../records/states.ts";
import { noteWhetherBehind } from "../rules/landing/candidates.ts";
import { gateFailed } from "../rules/landing/gate-failed.ts";
import { forgetFailures } from "../rules/lanes/renew-retries.ts";
import { skipLanded, skipsLanded } from "../rules/tasks/skip-landed.ts";
import type { LaneKindRules } from "./lane-kind.ts";

/** Resolves the run's base, makes its target, and looks at the target again whenever the run has been away. */
export const prepareLane: LaneKindRules<"prepare"> = {
  station: "land",

  *assign(draft, _lane, basics) {
    const { status, settings, baseCommit, head, makesChanges, tally } = draft.run;
    const needsForge = settingsNeedForge(settings) || (yield* findDelivery(draft)) !== undefined;
    const tryForge = baseCommit === null && needsForge;
    const specs = tryForge ? (yield* everyTask(draft)).map(({ spec }) => spec) : [];
    return {
      ...basics,
      kind: "prepare",
      baseCommit,
      head,
      createTarget: isWorking(status.state) && makesChanges,
      // A goal has no tasks yet, and should learn that it cannot push before its planner is paid.
      willPush: isWorking(status.state) && (makesChanges || tally.tasks === 0),
      tryForge,
      forgeRights: tryForge ? forgeRightsFor(settings, specs) : [],
      editsWorkflows: specs.some(namesWorkflows),
      findsLanded: skipsLanded(draft.run),
    };
  },

  onSuccess: {
    *prepared(draft, lane, { base, baseCommit, head, behind, landedBefore = [] }) {
      const prepared = head !== null || !draft.run.makesChanges;
      draft.changeRun({ base, baseCommit, head: head ?? draft.run.head, prepared, isHeadStale: false });
      draft.emit("run.prepared", { message: baseCommit });
      noteWhetherBehind(draft, behind);
      yield* skipLanded(draft, landedBefore);
      yield* forgetFailures(draft, lane.owner);
      // Tasks may have been waiting for this to get their lanes.
      for (const task of yield* tasksInFlight(draft)) draft.toRevisit.add(task);
      for (const task of yield* deliveredTasks(draft)) draft.toRevisit.add(task);
    },
  },

  onFailure: gateFailed,
};
