import type { Progress } from "../backlog.ts";
import { type Line, textOf, withoutMarkup } from "../markdown.ts";
import { type Box, isBox, withNested } from "./boxes.ts";

/** `2.`, `2.1`, `2.1a` or `**2.1**`, and then the star of an optional task, if it is written there. */
const NUMBER = /^(\*\*)?(\d+(?:\.\d+)+[a-z]?|\d+[a-z]?(?=\.))[.:)]?(\\?\*(?!\*))?(\*\*)?[.:]?\s+/;
const STRUCK_OUT = /^~~[^]+~~(?:\s*[(—–-][^]*)?$/;
const MAX_SLUG = 40;

/** A box that is a piece of work of its own. */
export interface Step {
  id: string;
  /** The number that the file gives it. */
  number?: string;
  box: Box;
  text: string;
  /** What is nested under it, apart from other steps. */
  details: string;
  progress: Progress;
  isOptional: boolean;
  parent?: Step;
}

/** Whether the boxes are numbered, as opposed to one that happens to start with a figure, such as a version. */
export function areNumbered(outermost: readonly Box[]): boolean {
  const numbered = outermost.filter(({ text }) => NUMBER.test(text));
  return numbered.length * 2 > outermost.length;
}

/** An id from a box's words, so that it stays the same when boxes are added or moved. */
function slugOf(text: string): string {
  const unaccented = text.normalize("NFKD").replace(/\p{M}|['’]/gu, "");
  const words = unaccented.toLowerCase().match(/[a-z\d]+/g) ?? [];
  const slug = words.join("-");
  return slug.length <= MAX_SLUG ? slug : slug.slice(0, MAX_SLUG + 1).replace(/-[^-]*$/, "");
}

function progressOf({ isDone }: Box, text: string): Progress {
  if (isDone) return "finished";
  return STRUCK_OUT.test(text) ? "shelved" : "open";
}

/** The lines of a box that is only a detail of the step above it. */
function linesOfDetail(box: Box): Line[] {
  const [, ...wrapped] = box.text.split("\n");
  const first = { ...box.line, text: [box.line.text, ...wrapped].join(" ") };
  return [first, ...box.content.flatMap((entry) => (isBox(entry) ? linesOfDetail(entry) : entry))];
}

function stepsIn(box: Box, parent: Step | undefined, numbered: boolean): Step[] {
  const [label = "", opensBold, number, star, closesBold] = (numbered && NUMBER.exec(box.text)) || [];
  const text = (opensBold && !closesBold ? "**" : "") + box.text.slice(label.length);
  const progress = progressOf(box, text);
  const isOptional = box.isStarred || star !== undefined;
  const step: Step = {
    id: number ?? slugOf(withoutMarkup(text)),
    number,
    box,
    text,
    details: "",
    progress,
    isOptional,
    parent,
  };

  const isStep = (nested: Box): boolean =>
    withNested(nested).some(
      // An open box under a finished one would be lost as a mere detail.
      (each) => (numbered && NUMBER.test(each.text)) || (progress === "finished" && !each.isDone),
    );
  const children = new Set(box.content.filter(isBox).filter(isStep));
  const details = box.content.flatMap((entry) => {
    if (!isBox(entry)) return entry;
    return children.has(entry) ? [] : linesOfDetail(entry);
  });
  step.details = textOf(details);
  return [step, ...[...children].flatMap((child) => stepsIn(child, step, numbered))];
}

/** The steps in the file's order, each with an id of its own. */
export function stepsOf(outermost: readonly Box[]): Step[] {
  const numbered = areNumbered(outermost);
  const steps = outermost.flatMap((box) => stepsIn(box, undefined, numbered));
  const byNumber = new Map<string, Step>();
  const taken = new Set<string>();
  const repeats = new Map<string, number>();
  for (const [at, step] of steps.entries()) {
    if (step.number !== undefined) {
      // Kiro often writes 2.1 beside 2, and not under it.
      step.parent ??= byNumber.get(step.number.replace(/\.?[^.]*$/, ""));
      byNumber.set(step.number, step);
    }
    // Words in another script leave nothing for an id.
    const wanted = step.id || `task-${at + 1}`;
    step.id = wanted;
    while (taken.has(step.id)) {
      repeats.set(wanted, (repeats.get(wanted) ?? 1) + 1);
      step.id = `${wanted}-${repeats.get(wanted)}`;
    }
    taken.add(step.id);
  }
  return steps;
}
