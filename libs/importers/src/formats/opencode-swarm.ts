import type { Backlog, Format, Item, Source } from "../backlog.ts";
import { field, idField, listOf, parsed, progressField, rankField, record, textField } from "../records.ts";
import { headed, paragraphs, titleFrom } from "../wording.ts";

const taskSchema = record({
  id: idField,
  description: textField,
  depends: listOf(idField),
  files_touched: listOf(textField),
  acceptance: textField,
  status: progressField,
});
const planSchema = record({
  title: textField,
  execution_profile: record({ max_concurrent_tasks: rankField }).optional(),
  phases: listOf(record({ name: textField, tasks: listOf(taskSchema) })),
});

function read({ json, name }: Source): Backlog {
  const { title, execution_profile, phases } = parsed(planSchema, json, name);
  const items = phases.flatMap((phase, stage) =>
    phase.tasks.map((task): Item => ({
      id: task.id,
      title: titleFrom(task.description),
      prompt: paragraphs(task.description, headed("Acceptance", task.acceptance)),
      progress: task.status,
      dependsOn: task.depends,
      scope: task.files_touched,
      stage,
    })),
  );
  return { settings: { title: title || undefined, parallel: execution_profile?.max_concurrent_tasks }, items };
}

export const opencodeSwarm: Format = {
  name: "opencode-swarm",
  recognises: ({ json }) => Array.isArray(field(json, "phases")) && field(json, "tasks") === undefined,
  read,
};
