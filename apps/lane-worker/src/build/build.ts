import {
  backgroundDigests,
  buildPrompt,
  buildResultSchema,
  resumedBuildPrompt,
  type BuildResult,
} from "@laneway/agents";
import { LaneFailure, type BuildAssignment, type SavedWork, type Success } from "@laneway/domain";
import {
  announceAgentStep,
  ConversationKeeper,
  forgetOutdatedSetup,
  resumeAgent,
  runSetup,
  Services,
  setupFailed,
  storeDiff,
  Workbench,
  type LaneContext,
} from "@laneway/lane";
import { BASE_BRANCH } from "@laneway/workspace";
import { rebuttalsIn } from "./rebuttals.ts";
import { storeRoundDiffs } from "./round-diffs.ts";
import { runFixes } from "./run-fixes.ts";
import { findStartingPoint, isDoneByGit } from "./starting-point.ts";
import { WorkSaver } from "./work-saver.ts";

export async function build(lane: LaneContext<BuildAssignment>): Promise<Success> {
  const { assignment } = lane;
  const start = await findStartingPoint(lane);
  if (start === null) return { code: "up_to_date" };
  const conversation = new ConversationKeeper(lane, backgroundDigests(assignment));
  const saver = new WorkSaver(lane, start, conversation);
  await saver.push();
  if (isDoneByGit(assignment, start)) {
    await storeDiff(lane, start.base, start.commit);
    return { code: "built", summary: start.gitSummary, evidence: null, byGit: true };
  }

  const bench = await Workbench.open(lane, start.commit, start.base);
  const hasEarlierWork = await differs(lane, start);
  const brokenSetup = await runSetup(bench);
  // When the task's own work may have broken `setup`, only its builder can mend that.
  if (brokenSetup && !hasEarlierWork) throw setupFailed(brokenSetup);
  const services = new Services(bench);
  const brokenService = brokenSetup ? null : await services.startAll();
  // The same goes for a service.
  if (brokenService && !hasEarlierWork) throw brokenService;

  const situation = {
    hasEarlierWork,
    conflicts: start.conflictReport,
    brokenSetup: brokenSetup?.output ?? null,
    brokenService: brokenService && { run: brokenService.service.run, ...brokenService.ending },
    baseBranch: BASE_BRANCH,
    worktree: bench.worktree.dir,
  };
  const runBuilder = (signal?: AbortSignal): Promise<BuildResult> => {
    announceAgentStep(lane, "building");
    return resumeAgent(bench, conversation, {
      role: "build",
      agent: assignment.agent,
      prompt: (howToReport) => buildPrompt(assignment, { ...situation, howToReport }),
      promptToResume: (howToReport, known) => resumedBuildPrompt(assignment, { ...situation, howToReport }, known),
      schema: buildResultSchema,
      signal,
    });
  };

  try {
    const result = await saver.during(bench.worktree, () =>
      brokenService ? runBuilder() : services.during(runBuilder),
    );
    if ((await needsFixing(lane, result, saver.work)) && (await runFixes(lane, bench, saver.leftOut)))
      await saver.saveAgain();
    return judge(lane, result, start.holdsMerge || (await differs(lane, saver.work)));
  } finally {
    const { base, commit } = saver.work;
    await Promise.all([
      storeDiff(lane, base, commit),
      storeRoundDiffs(lane, saver.work),
      forgetOutdatedSetup(lane, commit),
    ]);
  }
}

/** `fix` tidies a change that goes on to the checks. It must not make one up for a builder that has delivered none. */
async function needsFixing(lane: LaneContext, { status }: BuildResult, work: SavedWork): Promise<boolean> {
  if (!lane.assignment.settings.fix?.length || status === "split" || status === "blocked") return false;
  return differs(lane, work);
}

async function differs({ mirror }: LaneContext, { commit, base }: SavedWork): Promise<boolean> {
  return (await mirror.treeOf(commit)) !== (await mirror.treeOf(base));
}

/** The files decide whether there is a change, whatever the agent says. */
function judge(lane: LaneContext<BuildAssignment>, result: BuildResult, changed: boolean): Success {
  const { masker } = lane;
  const summary = result.summary ?? null;
  if (result.status === "split") return { code: "split", tasks: masker.maskValue(result.tasks), summary };
  if (result.status === "blocked") return unblock(masker.maskValue(result));
  const wholeSummary = result.status === "unchanged" ? undefined : result.whole_summary?.trim();
  const built = { code: "built", summary, evidence: null, rebuttals: rebuttalsIn(result, lane) } as const;
  if (changed && wholeSummary) return { ...built, summary: wholeSummary, isWholeSummary: true };
  if (changed) return built;
  if (result.status === "unchanged" && result.evidence) return { ...built, evidence: result.evidence };
  throw new LaneFailure({
    code: "agent.no_change",
    message: "The agent changed nothing, and gave no evidence that nothing needed changing.",
  });
}

/** What the plan can supply is asked of the scheduler. Only a question goes to a person. */
function unblock({ depends_on, scope, question, summary }: Extract<BuildResult, { status: "blocked" }>): Success {
  if (depends_on?.length) return { code: "needs_dependency", dependencies: depends_on };
  if (scope?.length) return { code: "needs_scope", scope };
  throw new LaneFailure({
    code: "agent.blocked",
    message: question || summary || "The agent is blocked, and did not say by what.",
  });
}
