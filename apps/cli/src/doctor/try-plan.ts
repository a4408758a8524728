import { randomBytes } from "node:crypto";
import { actionForFailure } from "@laneway/api";
import type { Plan, PrepareAssignment } from "@laneway/domain";
import { runLoneLane, type LoneLaneOptions } from "@laneway/lane";
import { tryOut } from "@laneway/reviewer";
import { createLogger } from "@laneway/runtime";
import { gitAccessOf, Mirrors } from "@laneway/workspace";
import { makeStackFolder, stackPaths } from "../stack/paths.ts";
import { ownShell } from "../stack/settings.ts";
import { clip } from "../terminal/layout.ts";
import { note, stderrColors } from "../terminal/output.ts";
import { describeStep, type StepFinding } from "./describe-step.ts";

const LONGEST_PROGRESS_LINE = 400;

/** Runs the plan's set-up, services and checks on its base, in a lane of this process. It starts no agent. */
export async function tryPlan(plan: Plan, repo: string, signal: AbortSignal): Promise<StepFinding[]> {
  const findings: StepFinding[] = [];
  const { failure, remarks } = await runLoneLane(laneOptions(signal), assignmentFor(plan, repo), async (lane) => {
    const isSandboxed = lane.worker.sandbox.kind !== "none";
    for await (const step of tryOut(lane, plan.tasks)) findings.push(describeStep(step, { isSandboxed }));
  });

  for (const { code, message } of remarks)
    findings.push({ check: code, state: "warning", message, action: "A run would say this too, and go on." });
  if (signal.aborted) {
    findings.push({ check: "lane", state: "failed", message: "Interrupted.", action: "Run it again to try the rest." });
  } else if (failure) {
    const { code, message } = failure;
    const action = actionForFailure(code);
    findings.push({ check: code, state: "failed", message, action: `In a run, the advice would be: ${action}` });
  }
  return findings;
}

/** The same home, mirrors and environment as the local stack would use for a run from this shell. */
function laneOptions(signal: AbortSignal): LoneLaneOptions {
  const paths = stackPaths();
  makeStackFolder(paths);
  const env = { ...ownShell(), LANEWAY_HOME: paths.home };
  return {
    env,
    local: true,
    logger: createLogger("doctor", env, paths.log),
    mirrors: new Mirrors(paths.mirrors, gitAccessOf(env)),
    signal,
    onAnnouncement({ message }) {
      note(stderrColors.dim(clip(message, LONGEST_PROGRESS_LINE)));
    },
  };
}

function assignmentFor({ tasks: _tasks, ...settings }: Plan, repo: string): PrepareAssignment {
  const run = `doctor${randomBytes(4).toString("hex")}`;
  return {
    kind: "prepare",
    lane: `${run}-1`,
    run,
    taskId: null,
    repo,
    target: settings.target ?? `laneway/${run}`,
    round: 1,
    settings,
    baseCommit: null,
    head: null,
    createTarget: false,
    tryForge: false,
  };
}
