import type { ImportOptions, TaskInput } from "../backlog.ts";
import { type ImportedPlan, importPlan } from "../import-plan.ts";

interface Summary extends ImportedPlan {
  said: string;
  task: Record<string, TaskInput>;
  /** What each task depends on, as one string. */
  order: Record<string, string>;
}

export function summarise(imported: ImportedPlan | null): Summary {
  if (!imported) throw new Error("not recognised");
  const { tasks } = imported.document;
  return {
    ...imported,
    said: imported.notes.join("\n"),
    task: Object.fromEntries(tasks.map((task) => [task.id, task])),
    order: Object.fromEntries(tasks.map(({ id, depends_on = [] }) => [id, depends_on.join(" ")])),
  };
}

export function read(text: string, options: ImportOptions = {}, name = "file"): Summary {
  return summarise(importPlan(Buffer.from(text), name, options));
}
