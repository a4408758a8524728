import { checkTasks, MAX_PLAN_BYTES, MAX_TASKS, oneLine, type PlanInput, type Problem } from "@laneway/domain";
import { decodeText } from "@laneway/plan-file";
import { cannotImport, type Format, type ImportOptions, type Source, type TaskInput } from "./backlog.ts";
import { backlogMd } from "./formats/backlog-md.ts";
import { beads } from "./formats/beads.ts";
import { kiro, openSpec, plainChecklist } from "./formats/checklists.ts";
import { immuneBrain } from "./formats/immune-brain.ts";
import { mu } from "./formats/mu.ts";
import { opencodeSwarm } from "./formats/opencode-swarm.ts";
import { specKit } from "./formats/spec-kit.ts";
import { taskMaster } from "./formats/task-master.ts";
import { jsonOrUndefined } from "./records.ts";
import { scopeAdvice } from "./scope-advice.ts";
import { toTasks } from "./to-tasks.ts";

// An issue of mu's also looks like one of Beads', so mu is asked first. Any file with boxes is a plain checklist.
const FORMATS = [opencodeSwarm, taskMaster, mu, beads, immuneBrain, specKit, backlogMd, kiro, openSpec, plainChecklist];
const MAX_PROBLEMS = 20;

export const FORMAT_NAMES: readonly string[] = FORMATS.map(({ name }) => name);

export interface ImportedPlan {
  format: string;
  /** A plan as a person would write it, in plain JSON. It names no agent. */
  document: Omit<PlanInput, "agents"> & { tasks: TaskInput[] };
  /** What was guessed or left out, one line each. */
  notes: string[];
  /** True when a tag was asked for, and the file has none to choose from. */
  ignoredTag: boolean;
}

/** Another tool's plan as Laneway's, or null when it is in none of the formats. `name` is the file's path. */
export function importPlan(bytes: Uint8Array, name: string, options: ImportOptions = {}): ImportedPlan | null {
  if (bytes.length > MAX_PLAN_BYTES) throw cannotImport(`${name} is larger than 10 MiB.`, "Split the file.");
  const text = decodeText(bytes);
  const { source, notes } = sourceOf({ ...options, name, text, json: jsonOrUndefined(text) });
  const format = FORMATS.find(({ recognises }) => recognises(source));
  return format ? importAs(format, source, notes) : null;
}

/** A folder of Backlog.md's task files, as `locatePlan` finds it, as Laneway's plan. */
export function importFolder(name: string, options: ImportOptions = {}): ImportedPlan {
  const { source, notes } = sourceOf({ ...options, name, isFolder: true, text: "", json: undefined });
  return importAs(backlogMd, source, notes);
}

function sourceOf(fields: Omit<Source, "note">): { source: Source; notes: string[] } {
  const notes: string[] = [];
  return { source: { ...fields, note: (line) => void notes.push(oneLine(line)) }, notes };
}

function importAs(format: Format, source: Source, notes: string[]): ImportedPlan {
  const { name, note } = source;
  const { settings, items } = format.read(source);
  if (items.filter(({ progress }) => progress === "open").length > MAX_TASKS) {
    throw cannotImport(`${name} has more than ${MAX_TASKS} open tasks.`, "Split the file.");
  }
  const { tasks, guessedScopes } = toTasks(items, source);
  const document = JSON.parse(JSON.stringify({ ...settings, tasks })) as ImportedPlan["document"];
  const checked = checkTasks(document.tasks);
  if ("problems" in checked) {
    const lines = checked.problems.slice(0, MAX_PROBLEMS).map((problem) => `${name}: ${describe(problem, tasks)}`);
    throw cannotImport(lines.join("\n"), "Correct the file and try again.");
  }
  if (guessedScopes) note(scopeAdvice(checked.tasks));
  const ignoredTag = source.tag !== undefined && !format.hasTags?.(source);
  return { format: format.name, document, notes, ignoredTag };
}

/** A position in the imported list means nothing to the file's author, so the task's id takes its place. */
function describe({ message, fix }: Problem, tasks: readonly TaskInput[]): string {
  const byId = message.replace(/tasks\[(\d+)\]\.?/g, (_, at: string) => `task ${tasks[Number(at)]?.id} `);
  return `${oneLine(byId).replaceAll("  ", " ")}. ${fix}`;
}
