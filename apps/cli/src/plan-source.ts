import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { MAX_PLAN_BYTES, type Plan, Refusal } from "@laneway/domain";
import {
  type ImportedPlan,
  type ImportOptions,
  importFolder,
  importPlan,
  isMarkdownProse,
  locatePlan,
  type PlanRepository,
  unrecognised,
} from "@laneway/importers";
import { readPlan, type ReadPlan, readPlanWithGlobs, withStandInTask } from "@laneway/plan-file";
import { usageError } from "./failure.ts";
import type { Place } from "./glance.ts";
import { withFlags, type PlanFlags } from "./plan-flags.ts";
import { checkoutOfPlan } from "./plan-repository.ts";
import { repositoryOfPlan } from "./repository.ts";
import { counted, indent, someOf } from "./terminal/layout.ts";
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

/** What the user has named: another tool's plan, or else the bytes of a file in none of those formats. */
type Opened = { file: string } & ({ imported: ImportedPlan } | { imported?: undefined; bytes: Buffer });

export async function openPlan(
  named: string,
  flags: Pick<ImportOptions, "tag" | "includeDone"> & PlanFlags,
): Promise<Opened> {
  const { path: file, isFolder } = locatePlan(named);
  let checkout: PlanRepository | undefined;
  const options: ImportOptions = {
    tag: flags.tag,
    includeDone: flags.includeDone,
    repository: () => (checkout ??= checkoutOfPlan(file, flags.repo)),
  };
  if (isFolder) return { file, imported: importFolder(file, options) };
  const bytes = await readPlanFile(file);
  const imported = importPlan(bytes, file, options);
  return imported ? { file, imported } : { file, bytes };
}

/** Says on standard error what was read, guessed and left out. */
export function noteImport(file: string, { format, document, notes }: ImportedPlan): void {
  note(plainLine(`Read ${file} as ${format}: ${counted(document.tasks.length, "task")}.`));
  for (const line of notes) note(indent(plainLine(line)));
}

interface LoadOptions {
  toPreview?: boolean;
  /** Accepts a file with neither tasks nor a goal, such as one for issues. A stand-in becomes its only task. */
  tasksOptional?: boolean;
  /** Where globs are expanded. It is asked only if there is one. Default: where a run of the plan would start. */
  findPlace?: (plan: Plan, file: string) => Promise<Place>;
}

async function placeOfPlan(plan: Plan, file: string): Promise<Place> {
  const { isRemote } = await import("./session.ts");
  const { repo } = await repositoryOfPlan(file, plan, { remote: isRemote() });
  return { repo, base: plan.base };
}

async function readOwnPlan(
  { bytes, file }: { bytes: Buffer; file: string },
  flags: PlanFlags,
  { findPlace = placeOfPlan, tasksOptional = false }: LoadOptions,
): Promise<ReadPlan> {
  const adjust = (written: unknown): unknown => withFlags(tasksOptional ? withStandInTask(written) : written, flags);
  const source = { name: file, adjust };
  const { matched, ...read } = await readPlanWithGlobs(bytes, source, async (plan) => {
    // Few plans have a glob, and the code that reads a repository is slow to load.
    const { listBase } = await import("./glance.ts");
    return listBase(await findPlace(plan, file));
  });
  for (const { glob, paths, on } of matched)
    note(plainLine(`${glob} matches ${counted(paths.length, "path")} on ${on}: ${someOf(paths, 5)}.`));
  return read;
}

/** A plan of Laneway's or of another tool's, with the flags laid over it. `file` is what was read for `named`. */
export async function loadPlan(
  named: string,
  flags: PlanFlags = {},
  { toPreview = false, ...options }: LoadOptions = {},
): Promise<ReadPlan & { file: string }> {
  const opened = await openPlan(named, flags);
  const { file, imported } = opened;
  // Whoever gives a tag expects only some of the tasks to run.
  if (flags.tag !== undefined && (imported?.ignoredTag ?? true)) {
    throw usageError(`${file} has no tags.`, "Leave out --tag, which chooses a list in a Task Master file.");
  }
  if (!imported) {
    if (isMarkdownProse(opened.bytes, file)) throw unrecognised(opened.bytes, file);
    return { file, ...(await readOwnPlan(opened, flags, options)) };
  }
  noteImport(file, imported);
  if (flags.agent === undefined && !toPreview) {
    throw usageError(`${file} names no agent.`, "Name one with --agent, such as --agent claude.");
  }
  // A preview starts no agent, so any will do.
  const document = toPreview ? { ...imported.document, agents: { build: { command: ["true"] } } } : imported.document;
  return { file, ...readPlan(Buffer.from(JSON.stringify(withFlags(document, flags))), { name: file }) };
}

/** A plan that the command line gives whole. No agent is started that the user has not named. */
export function planFromFlags(flags: PlanFlags): ReadPlan {
  if (flags.goal === undefined) throw usageError("There is nothing to run.", "Name a plan file, or give --goal.");
  if (flags.agent === undefined)
    throw usageError("A goal needs an agent.", "Name one with --agent, such as --agent claude.");
  if (flags.tag !== undefined) throw usageError("A goal has no tags.", "Leave out --tag, or name a Task Master file.");
  const title = flags.goal.trim().split("\n")[0]?.slice(0, 72);
  return readPlan(Buffer.from(JSON.stringify(withFlags({ title }, flags))), { name: "the command line" });
}
