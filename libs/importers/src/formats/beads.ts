import type { z } from "zod";
import type { Format, Item } from "../backlog.ts";
import {
  field,
  hasAny,
  idField,
  jsonLines,
  leadingRecords,
  listOf,
  parsed,
  progressField,
  rankField,
  record,
  textField,
  wordField,
} from "../records.ts";
import { headed, paragraphs } from "../wording.ts";

const issueSchema = record({
  id: idField,
  title: textField,
  description: textField,
  design: textField,
  acceptance_criteria: textField,
  notes: textField,
  status: progressField,
  priority: rankField,
  dependencies: listOf(record({ depends_on_id: idField, type: wordField })),
});

function itemOf(issue: z.output<typeof issueSchema>): Item {
  const linked = (...types: string[]): string[] =>
    issue.dependencies.filter(({ type }) => types.includes(type)).map(({ depends_on_id }) => depends_on_id);
  return {
    id: issue.id,
    title: issue.title,
    prompt: paragraphs(
      issue.title,
      issue.description,
      headed("Design", issue.design),
      headed("Acceptance criteria", issue.acceptance_criteria),
      headed("Notes", issue.notes),
    ),
    progress: issue.status,
    priority: issue.priority,
    // A link with no type is taken to block: too much order is safer than too little.
    dependsOn: linked("blocks", "waits-for", ""),
    parent: linked("parent-child")[0],
  };
}

export const beads: Format = {
  name: "Beads",
  recognises: (source) =>
    leadingRecords(source).some((line) => hasAny(line, ["id"]) && hasAny(line, ["title"]) && !hasAny(line, ["tasks"])),
  read: (source) => ({
    items: jsonLines(source)
      .filter(({ value }) => wordField.parse(field(value, "_type")) !== "memory")
      .map(({ value, place }) => itemOf(parsed(issueSchema, value, place))),
  }),
};
