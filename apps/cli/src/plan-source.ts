import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { MAX_PLAN_BYTES, Refusal } from "@laneway/domain";
import { type ImportedPlan, type ImportOptions, importPlan } from "@laneway/importers";
import { readPlan } from "@laneway/plan-file";
import { usageError } from "./failure.ts";
import { withFlags, type PlanFlags } from "./plan-flags.ts";
import { counted, indent } from "./terminal/layout.ts";
import { note } from "./terminal/output.ts";
import { plainLine } from "./terminal/plain-text.ts";

const CAUSES: Record<string, string> = {
  ENOENT: "there is no such file",
  EISDIR: "it is a folder",
  EACCES: "permission is denied",
};

export function readPlanFile(file: string): Promise<Buffer> {
  // One byte past the limit is enough to have a file refused, however large it is.
  return buffer(createReadStream(file, { end: MAX_PLAN_BYTES })).catch((error: NodeJS.ErrnoException) => {
    throw new Refusal("invalid", {
      code: "plan.unreadable",
      message: `Cannot read ${file}: ${CAUSES[error.code ?? ""] ?? error.message}.`,
      action: "Name a plan file. `laneway init` writes one to start from.",
    });
  });
}

/** Null unless the file is another tool's. What was guessed or left out goes to standard error. */
export function importWithNotes(bytes: Uint8Array, file: string, options?: ImportOptions): ImportedPlan | null {
  const imported = importPlan(bytes, file, options);
  if (!imported) return null;
  note(plainLine(`Read ${file} as ${imported.format}: ${counted(imported.document.tasks.length, "task")}.`));
  for (const line of imported.notes) note(indent(plainLine(line)));
  return imported;
}

/** A plan of Laneway's or of another tool's, with the flags laid over it. */
export async function loadPlan(
  file: string,
  flags: PlanFlags = {},
  { toPreview = false } = {},
): Promise<ReturnType<typeof readPlan>> {
  const bytes = await readPlanFile(file);
  const imported = importWithNotes(bytes, file);
  if (!imported) return readPlan(bytes, { name: file, adjust: (written) => withFlags(written, flags) });
  if (flags.agent === undefined && !toPreview) {
    throw usageError(`A plan of ${imported.format} names no agent.`, "Name one with --agent, such as --agent claude.");
  }
  // A preview starts no agent, so any will do.
  const document = toPreview ? { ...imported.document, agents: { build: { command: ["true"] } } } : imported.document;
  return readPlan(Buffer.from(JSON.stringify(withFlags(document, flags))), { name: file });
}

/** A plan that the command line gives whole. No agent is started that the user has not named. */
export function planFromFlags(flags: PlanFlags): ReturnType<typeof readPlan> {
  if (flags.goal === undefined) throw usageError("There is nothing to run.", "Name a plan file, or give --goal.");
  if (flags.agent === undefined)
    throw usageError("A goal needs an agent.", "Name one with --agent, such as --agent claude.");
  const title = flags.goal.trim().split("\n")[0]?.slice(0, 72);
  return readPlan(Buffer.from(JSON.stringify(withFlags({ title }, flags))), { name: "the command line" });
}
