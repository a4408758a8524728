import { lastLines, listed } from "@laneway/lane";
import type { TriedStep } from "@laneway/reviewer";
import type { Finding } from "./finding.ts";

/** A finding about a command, with the end of what that printed. */
export type StepFinding = Finding & { output?: string };

type Tried<Step extends TriedStep["step"]> = Extract<TriedStep, { step: Step }>;

const LINES_WHEN_OK = 3;
const LINES_OTHERWISE = 15;
const PATHS_NAMED = 5;
/** What a shell exits with when it cannot run a program, or cannot find it. */
const CANNOT_RUN = new Set([126, 127]);

export function describeStep(tried: TriedStep, { isSandboxed }: { isSandboxed: boolean }): StepFinding {
  const withOutput = (finding: Finding, output: string): StepFinding => ({
    ...finding,
    output: lastLines(output, finding.state === "ok" ? LINES_WHEN_OK : LINES_OTHERWISE),
  });
  switch (tried.step) {
    case "base":
      return {
        check: "base",
        state: "ok",
        message: `${tried.branch} at ${tried.commit.slice(0, 12)}, without uncommitted changes`,
      };
    case "setup":
      return withOutput(describeSetup(tried), tried.output);
    case "service":
      return withOutput(describeService(tried, isSandboxed), tried.output);
    case "check":
      return withOutput(tried.task === null ? describePlanCheck(tried) : describeTaskCheck(tried), tried.output);
  }
}

function describeSetup({ run, failure, rewritten }: Tried<"setup">): Finding {
  const check = "setup";
  if (failure !== null) {
    const action = "Mend the command or what it needs. Services and checks were not tried.";
    return { check, state: "failed", message: `\`${run}\` ${failure}.`, action };
  }
  if (rewritten.length === 0) return { check, state: "ok", message: `\`${run}\` works.` };
  const message = `\`${run}\` works, but changes the tracked ${listed(rewritten, PATHS_NAMED)}.`;
  const action = "Commit that change, or install without making it, as `npm ci` does.";
  return { check, state: "warning", message, action };
}

function describeService({ run, failure }: Tried<"service">, isSandboxed: boolean): Finding {
  const check = "service";
  if (failure === null) return { check, state: "ok", message: `\`${run}\` is ready.` };
  const sandboxHint = isSandboxed
    ? " In the sandbox, each command has a /tmp of its own, so sockets and data belong in $TMPDIR."
    : "";
  const action = `Mend the service or its \`ready\` command.${sandboxHint} What follows it was not tried.`;
  return { check, state: "failed", message: `\`${run}\` ${failure}.`, action };
}

function describePlanCheck(tried: Tried<"check">): Finding {
  const check = "check";
  const { run, status, how } = tried;
  if (status !== 0) {
    const action =
      "Every change has to pass it. Mend the base or the check, or move it to the task that makes it pass.";
    return { check, state: "failed", message: `\`${run}\` ${how}.`, action };
  }
  return describeChanges(check, `\`${run}\` passes`, tried) ?? { check, state: "ok", message: `\`${run}\` passes.` };
}

/** A task's own check is there to show that the task is done, so it should fail until then. */
function describeTaskCheck(tried: Tried<"check">): Finding {
  const { run, task, status, how } = tried;
  const check = `check of ${task}`;
  if (status === null || CANNOT_RUN.has(status)) {
    const action = "That is fine if the task adds what is missing. Otherwise the task cannot pass it.";
    return { check, state: "warning", message: `\`${run}\` ${how}.`, action };
  }
  const verdict = status === 0 ? `\`${run}\` is already green` : `\`${run}\` is red, as expected before its task`;
  const changes = describeChanges(check, verdict, tried);
  if (changes) return changes;
  if (status !== 0) return { check, state: "ok", message: `${verdict}.` };
  const action = "It cannot show that the task was done. That is fine if it is only there to guard what works.";
  return { check, state: "warning", message: `${verdict}.`, action };
}

function describeChanges(check: string, verdict: string, { rewritten, created }: Tried<"check">): Finding | null {
  if (rewritten.length > 0) {
    const message = `${verdict}, but modifies the tree: it changes the tracked ${listed(rewritten, PATHS_NAMED)}.`;
    const action =
      "If it formats or generates files, move it to `fix`, and otherwise untrack and ignore them. " +
      "A task for which it changes any other file goes back with check.modified_tree.";
    return { check, state: "warning", message, action };
  }
  if (created.length === 0) return null;
  const message = `${verdict}, but leaves ${listed(created, PATHS_NAMED)}, which git does not ignore.`;
  const action = "Add that to .gitignore. A builder that runs the check would otherwise deliver it.";
  return { check, state: "warning", message, action };
}
