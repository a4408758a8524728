import { hasPaths } from "../plan/check-paths.ts";
import { isPerTask, shellChecks } from "../plan/forge-keys.ts";
import { attemptsAtOnce, hasHiddenCheck, mustProve, writesTestsFirst } from "../plan/judging.ts";
import { agentsIn } from "../plan/roles.ts";
import type { Agents } from "../plan/roles-schema.ts";
import type { PlanSettings } from "../plan/schema.ts";
import type { TaskSpec } from "../plan/task-schema.ts";
import type { Run } from "../records/run.ts";
import { laneKindSchema, type LaneKind } from "../records/states.ts";

interface Capability {
  /** Whether a plan calls for it. */
  isUsedBy: (settings: PlanSettings, run: Run) => boolean;
  /** The lanes that act on it. */
  kinds: readonly LaneKind[];
}

export const SPECULATES = "speculation";

/** What a run's tasks can come to call for, whatever its settings say. */
export type RunNeed = "reverts" | "restarts" | "authors" | "prove" | "checks.hidden" | "effort" | "focus";

function neededByRun(need: RunNeed, kinds: readonly LaneKind[]): Capability {
  return { isUsedBy: (_settings, run) => run.needs.includes(need), kinds };
}

/** For a key that the plan's settings may have, and its tasks too. */
function usedAnywhere(
  need: RunNeed,
  isInSettings: (settings: PlanSettings) => boolean,
  kinds: readonly LaneKind[],
): Capability {
  return { isUsedBy: (settings, run) => run.needs.includes(need) || isInSettings(settings), kinds };
}

function setsEffort(roles?: Partial<Agents>): boolean {
  return agentsIn(roles).some((agent) => "effort" in agent);
}

function setsFocus(roles?: Partial<Agents>): boolean {
  return [roles?.review ?? []].flat().some(({ focus }) => focus !== undefined);
}

/**
 * Plan keys that some released worker does not know, and would ignore. A claim lists those that its worker has, and
 * gets no lane that needs another. A new key that a worker acts on belongs here.
 */
const CAPABILITIES: Record<string, Capability> = {
  fix: { isUsedBy: ({ fix = [] }) => fix.length > 0, kinds: ["build"] },
  services: {
    isUsedBy: ({ services = [] }) => services.length > 0,
    kinds: ["build", "review", "land", "verify", "advise", "plan", "triage", "final_review", "curate"],
  },
  generated: { isUsedBy: ({ generated = [] }) => generated.length > 0, kinds: ["build", "review", "land", "stack"] },
  // Every kind, so that one which comes to run a program cannot be forgotten here.
  confine: { isUsedBy: ({ confine }) => confine !== undefined, kinds: laneKindSchema.options },
  "checks.paths": {
    isUsedBy: (settings, run) => hasPaths(shellChecks(settings)) || run.hasTaskCheckPaths,
    kinds: ["review", "land", "verify"],
  },
  // A released lander would infer a follower's base from history, and delete a ref that the parts of a split share.
  [SPECULATES]: { isUsedBy: (_settings, run) => run.speculates, kinds: ["land"] },
  "gate.parallel": { isUsedBy: ({ gate }) => (gate?.parallel ?? 1) > 1, kinds: ["land"] },
  "gate.review": { isUsedBy: ({ gate }) => gate?.review === "beside_checks", kinds: ["review"] },
  // A released builder would not find the branch that its task is stacked on.
  "pull_request.per_task": { isUsedBy: isPerTask, kinds: ["prepare", "build", "adopt", "review"] },
  skip_landed: { isUsedBy: ({ skip_landed }) => skip_landed === true, kinds: ["prepare"] },
  "commit.sign": { isUsedBy: ({ commit }) => commit.sign === true, kinds: ["prepare", "land", "stack"] },
  "commit.body": { isUsedBy: ({ commit }) => commit.body === true, kinds: ["land", "stack"] },
  tests: { isUsedBy: ({ tests }) => tests !== undefined, kinds: ["review"] },
  protect: { isUsedBy: ({ protect = [] }) => protect.length > 0, kinds: ["review"] },
  // `tests_first` calls for this too.
  prove: neededByRun("prove", ["build", "review"]),
  "checks.hidden": usedAnywhere("checks.hidden", (settings) => hasHiddenCheck(shellChecks(settings)), [
    "build",
    "plan",
    "review",
    "land",
    "verify",
  ]),
  effort: usedAnywhere("effort", ({ agents }) => setsEffort(agents), [
    "build",
    "review",
    "advise",
    "plan",
    "triage",
    "final_review",
    "curate",
  ]),
  focus: usedAnywhere("focus", ({ agents }) => setsFocus(agents), ["review"]),
  reverts: neededByRun("reverts", ["build", "review", "land", "stack"]),
  // A released worker would bring back work of another attempt that it had failed to push.
  restarts: neededByRun("restarts", ["build"]),
  // A released lander would put another name on a person's work.
  authors: neededByRun("authors", ["land", "stack"]),
};

/** What the run has to ask of its workers once it has this task. */
export function needsOfTask(task: TaskSpec): RunNeed[] {
  const uses: [RunNeed, boolean][] = [
    ["reverts", task.reverts !== undefined],
    ["restarts", attemptsAtOnce(task) > 1],
    ["prove", mustProve(task) || writesTestsFirst(task)],
    ["checks.hidden", hasHiddenCheck(task.checks)],
    ["effort", setsEffort(task.agents)],
    ["focus", setsFocus(task.agents)],
  ];
  return uses.filter(([, isUsed]) => isUsed).map(([need]) => need);
}

/** What a review needs if its task has doubts to be judged, whatever the plan says. */
export const JUDGES_DOUBTS = "doubts";

/** What a review needs if it is to show concerns or rebuttals to its agent, or to leave the asking to other lanes. */
export const JUDGES_IN_STEPS = "judging";

/** What a builder needs if its base holds work that had not landed. */
export const FOLLOWS_ACCEPTED = "accepted_work";

/** A claim has one capability that starts with this, such as `sandbox.landlock`. The claim's event records it. */
export const PROTECTED_BY = "sandbox.";

/** What a worker of this version can do. */
export const WORKER_CAPABILITIES = [...Object.keys(CAPABILITIES), JUDGES_DOUBTS, JUDGES_IN_STEPS, FOLLOWS_ACCEPTED];

/** What the run's plan calls for, and those of the lane's `own` needs that no plan does. */
export function capabilitiesNeeded(kind: LaneKind, run: Run, own: readonly string[] = []): string[] {
  const ofPlan = Object.entries(CAPABILITIES)
    .filter(([, { kinds, isUsedBy }]) => kinds.includes(kind) && isUsedBy(run.settings, run))
    .map(([name]) => name);
  return [...ofPlan, ...own.filter((name) => !Object.hasOwn(CAPABILITIES, name))];
}
