import type { Backlog, Format, Item, Source } from "../backlog.ts";
import { type Line, looseLinesOf, titleOf } from "../markdown.ts";
import { headed, named, paragraphs, titleFrom } from "../wording.ts";

const CHECKBOX = /^(\s*)(?:[-*+]|\d+[.)])\s+\[(.?)\]\s*(.*)$/;
const ID = /^[*`[]{0,2}(T\d+(?:[.-]?[a-z\d]+)*)[*`\]]{0,2}[:.]?(?:\s+|$)/i;
const TAGS = /^(?:\[[^\]]*\](?![(/])\s*)*/;
const DEPENDS_ON = /[(（;,]\s*depends on:?\s([^)）]{1,2000})/gi;
/** A Laneway plan may quote a task list in a prompt. */
const PLAN_KEY = /^(?:tasks|goal):/;

interface Entry {
  id: string;
  mark: string;
  indent: number;
  isParallel: boolean;
  lines: string[];
}

function entryAt({ text, isCode }: Line): Entry | null {
  const [, indent = "", mark = "", rest = ""] = (!isCode && CHECKBOX.exec(text)) || [];
  const [label, id] = ID.exec(rest) ?? [];
  if (!label || !id) return null;
  const [tags = ""] = TAGS.exec(rest.slice(label.length)) ?? [];
  const lines = [rest.slice(label.length + tags.length)];
  return { id: id.replace(/^t/, "T"), mark, indent: indent.length, isParallel: /\[p\]/i.test(tags), lines };
}

/** The ids in `(depends on T003, T007-T009)`. */
function dependenciesIn(text: string, ids: readonly string[]): string[] {
  const lists = [...text.matchAll(DEPENDS_ON)].map(([, list]) => list).join();
  return [...lists.matchAll(/\b(T\d+(?:\.\d+)?[a-z]*)(?:\s*(?:[-–]|\.\.|to|through)\s*(T\d+[a-z]*))?/gi)].flatMap(
    ([, first = "", last]) => {
      if (!last) return first;
      const [from = -1, to = -1] = [first, last].map((end) =>
        ids.findIndex((id) => id.toUpperCase() === end.toUpperCase()),
      );
      return from >= 0 && to > from ? ids.slice(from, to + 1) : [first, last];
    },
  );
}

function read(source: Source): Backlog {
  const lines = looseLinesOf(source.text);
  const entries: (Entry & { stage: number; phase: string[] })[] = [];
  const strays: number[] = [];
  let phase: string[] = [];
  let stage = 0;
  /** The task that an indented line continues, and that a `[P]` task may overlap. */
  let last: Entry | null = null;
  let overlaps = false;
  for (const line of lines) {
    const entry = entryAt(line);
    const { heading } = line;
    if (entry) {
      if (!overlaps || !entry.isParallel) stage++;
      entries.push({ ...entry, stage, phase });
      [last, overlaps] = [entry, entry.isParallel];
    } else if (heading) {
      if (heading.level <= 2 || /^phase\b/i.test(heading.title)) phase = [heading.title];
      [last, overlaps] = [null, false];
    } else if (last && line.text.search(/\S/) > last.indent) {
      last.lines.push(line.text);
    } else if (!line.isCode) {
      last = null;
      const isOpenBox = CHECKBOX.exec(line.text)?.[2]?.trim() === "" || /\[ \] T\d/.test(line.text);
      if (isOpenBox) strays.push(line.number);
      if (/^\*\*(?:goal|purpose|independent test)\b/i.test(line.text)) phase.push(line.text);
    }
  }
  if (strays.length > 0)
    source.note(`Left out open checkboxes that are in mid-line or have no task id, on lines ${named(strays)}.`);

  const ids = entries.map(({ id }) => id);
  const items = entries.map((entry): Item => {
    const text = entry.lines.join("\n");
    return {
      id: entry.id,
      title: titleFrom(text),
      prompt: paragraphs(text, headed("This task is one step of", entry.phase.join("\n"))),
      describedBy: text,
      progress: entry.mark.toLowerCase() === "x" ? "finished" : "open",
      dependsOn: dependenciesIn(text, ids),
      stage: entry.stage,
    };
  });
  const context = lines.find(({ text }) => /^\*\*input\b/i.test(text))?.text;
  return { settings: { title: titleOf(lines)?.replace(/^tasks:\s*/i, ""), context }, items };
}

export const specKit: Format = {
  name: "spec-kit",
  recognises({ text }) {
    // Parsing is skipped for a text that cannot hold a task, such as a large plan of Laneway's own.
    if (!/\[.?\]\s*[*`[]{0,2}T\d/i.test(text)) return false;
    const lines = looseLinesOf(text);
    return lines.some((line) => entryAt(line)) && !lines.some((line) => !line.isCode && PLAN_KEY.test(line.text));
  },
  read,
};
