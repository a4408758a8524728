import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { MAX_PLAN_BYTES, Refusal } from "@laneway/domain";
import { readPlan } from "@laneway/plan-file";
import { usageError } from "./failure.ts";
import { withFlags, type PlanFlags } from "./plan-flags.ts";

const CAUSES: Record<string, string> = {
  ENOENT: "there is no such file",
  EISDIR: "it is a folder",
  EACCES: "permission is denied",
};

export async function loadPlan(file: string, flags: PlanFlags = {}): Promise<ReturnType<typeof readPlan>> {
  // One byte past the limit is enough to have a file refused, however large it is.
  const bytes = await buffer(createReadStream(file, { end: MAX_PLAN_BYTES })).catch((error: NodeJS.ErrnoException) => {
    throw new Refusal("invalid", {
      code: "plan.unreadable",
      message: `Cannot read ${file}: ${CAUSES[error.code ?? ""] ?? error.message}.`,
      action: "Name a plan file. `laneway init` writes one to start from.",
    });
  });
  return readPlan(bytes, { name: file, adjust: (written) => withFlags(written, flags) });
}

/** A plan that the command line gives whole. No agent is started that the user has not named. */
export function planFromFlags(flags: PlanFlags): ReturnType<typeof readPlan> {
  if (flags.goal === undefined) throw usageError("There is nothing to run.", "Name a plan file, or give --goal.");
  if (flags.agent === undefined)
    throw usageError("A goal needs an agent.", "Name one with --agent, such as --agent claude.");
  const title = flags.goal.trim().split("\n")[0]?.slice(0, 72);
  return readPlan(Buffer.from(JSON.stringify(withFlags({ title }, flags))), { name: "the command line" });
}
