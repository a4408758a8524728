import { checkTasks, MAX_PLAN_BYTES, MAX_TASKS, oneLine, type PlanInput, type Problem } from "@laneway/domain";
import { decodeText } from "@laneway/plan-file";
import { cannotImport, type ImportOptions, type Source, type TaskInput } from "./backlog.ts";
import { beads } from "./formats/beads.ts";
import { immuneBrain } from "./formats/immune-brain.ts";
import { mu } from "./formats/mu.ts";
import { opencodeSwarm } from "./formats/opencode-swarm.ts";
import { specKit } from "./formats/spec-kit.ts";
import { taskMaster } from "./formats/task-master.ts";
import { jsonOrUndefined } from "./records.ts";
import { scopeAdvice } from "./scope-advice.ts";
import { toTasks } from "./to-tasks.ts";

// An issue of mu's also looks like one of Beads', so mu is asked first.
const FORMATS = [opencodeSwarm, taskMaster, mu, beads, immuneBrain, specKit];
const MAX_PROBLEMS = 20;

export const FORMAT_NAMES: readonly string[] = FORMATS.map(({ name }) => name);

export interface ImportedPlan {
  format: string;
  /** A plan as a person would write it, in plain JSON. It names no agent. */
  document: Omit<PlanInput, "agents"> & { tasks: TaskInput[] };
  /** What was guessed or left out, one line each. */
  notes: string[];
}

/** Another tool's plan as Laneway's, or null when it is in none of the formats. `name` is the file's path. */
export function importPlan(bytes: Uint8Array, name: string, options: ImportOptions = {}): ImportedPlan | null {
  if (bytes.length > MAX_PLAN_BYTES) throw cannotImport(`${name} is larger than 10 MiB.`, "Split the file.");
  const text = decodeText(bytes);
  const notes: string[] = [];
  const note = (line: string): void => void notes.push(oneLine(line));
  const source: Source = { ...options, name, text, json: jsonOrUndefined(text), note };
  const format = FORMATS.find(({ recognises }) => recognises(source));
  if (!format) return null;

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
  return { format: format.name, document, notes };
}

/** A position in the imported list means nothing to the file's author, so the task's id takes its place. */
function describe({ message, fix }: Problem, tasks: readonly TaskInput[]): string {
  const byId = message.replace(/tasks\[(\d+)\]\.?/g, (_, at: string) => `task ${tasks[Number(at)]?.id} `);
  return `${oneLine(byId).replaceAll("  ", " ")}. ${fix}`;
}
