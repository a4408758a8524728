import type { Item, Source } from "../backlog.ts";
import { type Line, withoutMarkup } from "../markdown.ts";
import { headed, named, paragraphs, titleFrom } from "../wording.ts";
import { type Box, withNested } from "./boxes.ts";
import { stagesOf, withoutParallelMark } from "./stages.ts";
import { type Step, stepsOf } from "./steps.ts";

/** A line such as `_Requirements: 1.2_`, which says something about a step and asks for no work. */
const ANNOTATION = /^\s*(?:[-*+]\s+)?([_*])[^:\n]+:.*\1$/;
const DEPENDS = /^\s*(?:[-*+]\s+)?[_*]+depends(?: on)?:(.*)$/gim;

function wordsOf({ text }: Step): string {
  return withoutParallelMark(text);
}

/**
 * A numbered parent is only the name of a group, unless it has instructions of its own. Kiro writes many of those,
 * with their tests as their only subtasks.
 */
function asksForWork({ number, details }: Step): boolean {
  if (number === undefined) return true;
  return details.split("\n").some((line) => line.trim() !== "" && !ANNOTATION.test(line));
}

function dependenciesOf({ details }: Step): string[] {
  return [...details.matchAll(DEPENDS)].flatMap(([, list = ""]) => list.match(/\d+(?:\.\d+)*/g) ?? []);
}

function titleOf(step: Step): string {
  return titleFrom(withoutMarkup(wordsOf(step)));
}

/** Open boxes that were not read as any, such as those in code, a quotation, a heading or a table. */
function noteStrayBoxes(boxes: readonly Box[], lines: readonly Line[], { note }: Source): void {
  const read = new Set(boxes.flatMap(withNested).map(({ line }) => line));
  const strays = lines.filter((line) => !read.has(line) && line.text.includes("[ ] ")).map(({ number }) => number);
  if (strays.length > 0)
    note(`Checkboxes in code, in a quotation or in mid-line are not tasks, on lines: ${named(strays)}.`);
}

function noteGuesses(steps: readonly Step[], { note }: Source): void {
  const guesses: Record<string, (step: Step) => boolean> = {
    "Marked optional, and kept": ({ isOptional }) => isOptional,
    "Marked neither open nor done, and taken as open": ({ box }) => box.mark !== "",
    "Renamed because the number is used twice": ({ id, number }) => number !== undefined && id !== number,
  };
  const open = steps.filter(({ progress }) => progress === "open");
  for (const [guess, appliesTo] of Object.entries(guesses)) {
    const ids = open.filter(appliesTo).map(({ id }) => id);
    if (ids.length > 0) note(`${guess}: ${named(ids)}.`);
  }
}

/** A checklist's work, in the order in which it is to be done. */
export function checklistItems(boxes: readonly Box[], lines: readonly Line[], source: Source): Item[] {
  const steps = stepsOf(boxes);
  const stages = stagesOf(steps, lines, source);
  noteStrayBoxes(boxes, lines, source);
  noteGuesses(steps, source);

  const subtasks = new Map<Step, Step[]>();
  for (const step of steps) {
    if (!step.parent) continue;
    const siblings = subtasks.get(step.parent) ?? [];
    siblings.push(step);
    subtasks.set(step.parent, siblings);
  }

  const items = steps.map((step): Item => {
    const { parent } = step;
    const isInGroup = parent !== undefined && !asksForWork(parent);
    const own = paragraphs(wordsOf(step), step.details);
    const separate = asksForWork(step) ? (subtasks.get(step) ?? []) : [];
    // A group's own prompt, which names its place, is given to its children later.
    const place = isInGroup ? [] : [...step.box.place, ...(parent ? [wordsOf(parent)] : [])];
    return {
      id: step.id,
      title: titleOf(step),
      prompt: paragraphs(
        own,
        headed("These are tasks of their own, so leave them", separate.map((each) => `- ${titleOf(each)}`).join("\n")),
        headed("In the list, this is under", place.join("\n")),
      ),
      describedBy: own,
      progress: step.progress,
      dependsOn: dependenciesOf(step),
      parent: isInGroup ? parent.id : undefined,
      stage: stages.get(step),
    };
  });
  return items.toSorted((a, b) => (a.stage ?? 0) - (b.stage ?? 0));
}
