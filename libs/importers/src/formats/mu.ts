import { type Backlog, cannotImport, type Format, type Item, type Source } from "../backlog.ts";
import {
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
import { named, paragraphs } from "../wording.ts";

const issueSchema = record({
  id: idField,
  title: textField,
  body: textField,
  status: progressField,
  outcome: wordField,
  priority: rankField,
  deps: listOf(record({ type: wordField, target: idField })),
});

function read(source: Source): Backlog {
  const issues = jsonLines(source).map(({ value, place }) => ({ ...parsed(issueSchema, value, place), place }));
  const items = issues.map(({ id, title, body, status, priority, deps }): Item => ({
    id,
    title,
    prompt: paragraphs(title, body),
    progress: status,
    priority,
    dependsOn: [],
    parent: deps.find(({ type }) => type === "parent")?.target,
  }));

  // `blocks` is written on the prerequisite, and points at the issue that waits.
  const byId = new Map(items.map((item) => [item.id.toLowerCase(), item]));
  for (const { id, status, deps, place } of issues) {
    for (const { target } of deps.filter(({ type }) => type === "blocks")) {
      const dependent = byId.get(target.toLowerCase());
      dependent?.dependsOn.push(id);
      if (dependent || status !== "open") continue;
      throw cannotImport(`${place}: ${id} blocks ${target}, which is not an issue.`, "Add it, or remove the link.");
    }
  }

  const failed = issues.filter(
    ({ status, outcome }) => status === "finished" && /^(failure|needs_work)$/.test(outcome),
  );
  if (failed.length > 0)
    source.note(`Closed without success, yet counted as finished: ${named(failed.map(({ id }) => id))}.`);
  return { items };
}

export const mu: Format = {
  name: "mu",
  recognises: (source) =>
    leadingRecords(source).some((line) => hasAny(line, ["id"]) && hasAny(line, ["deps", "body", "outcome"])),
  read,
};
