// Kiro, OpenSpec and people all write the same thing: boxes in Markdown. They differ in what lies beside the file.
import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import type { Backlog, Format, Source } from "../backlog.ts";
import { type Box, boxesOf, looksLikeBox } from "../checklist/boxes.ts";
import { checklistItems } from "../checklist/checklist-items.ts";
import { areNumbered } from "../checklist/steps.ts";
import { type Line, linesOf, splitFrontMatter, titleOf } from "../markdown.ts";
import { hasPlanKey } from "../own-plan.ts";

const KIRO_FOLDER = /\/\.kiro\/specs\/(?:[^/]+\/)+[^/]+$/;
const OPENSPEC_FOLDER = /\/openspec\/changes\/(?:[^/]+\/)+[^/]+$/;

interface Checklist {
  lines: Line[];
  boxes: Box[];
}

const checklists = new WeakMap<Source, Checklist>();

function parse(source: Source): Checklist {
  const { body } = splitFrontMatter(source.text);
  const boxLines = body.split("\n").filter(looksLikeBox);
  // A Laneway plan may hold boxes in a prompt, where YAML has them indented.
  const isOwnPlan = boxLines.every((text) => /^\s/.test(text)) && hasPlanKey(source.text, source.name);
  const lines = boxLines.length === 0 || isOwnPlan ? [] : linesOf(body);
  return { lines, boxes: boxesOf(lines) };
}

function checklistOf(source: Source): Checklist {
  const checklist = checklists.get(source) ?? parse(source);
  checklists.set(source, checklist);
  return checklist;
}

/** Points agents to the documents that the tasks were written from, if they are in the repository. */
function contextOf({ name, repository }: Source, documents: readonly string[]): string | undefined {
  const folder = repository?.()?.folderOfPlan;
  const present = documents.filter((document) => existsSync(join(dirname(name), document)));
  if (folder === undefined || present.length === 0) return undefined;
  const paths = present.map((document) => join(folder, document));
  return `These tasks were written from ${paths.join(", ")}. Read what bears on your task before you start.`;
}

/** `home` is where the tool keeps its lists, each in a folder that is named for the change. */
function readSpec(source: Source, home: RegExp, documents: readonly string[]): Backlog {
  const { lines, boxes } = checklistOf(source);
  const path = resolve(source.name);
  // The heading is the same in most files, and the title names the branch that the work lands on.
  const title = home.test(path) ? basename(dirname(path)) : titleOf(lines);
  return { settings: { title, context: contextOf(source, documents) }, items: checklistItems(boxes, lines, source) };
}

export const kiro: Format = {
  name: "Kiro",
  recognises(source) {
    const { boxes } = checklistOf(source);
    const path = resolve(source.name);
    if (boxes.length === 0 || OPENSPEC_FOLDER.test(path)) return false;
    return KIRO_FOLDER.test(path) || (areNumbered(boxes) && /_Requirements:|# Implementation Plan/i.test(source.text));
  },
  read: (source) => readSpec(source, KIRO_FOLDER, ["requirements.md", "bugfix.md", "design.md"]),
};

export const openSpec: Format = {
  name: "OpenSpec",
  recognises(source) {
    const { lines, boxes } = checklistOf(source);
    if (boxes.length === 0) return false;
    const hasGroups = lines.some(({ heading }) => /^\d+\.\s/.test(heading?.title ?? ""));
    return OPENSPEC_FOLDER.test(resolve(source.name)) || (hasGroups && areNumbered(boxes));
  },
  read: (source) => readSpec(source, OPENSPEC_FOLDER, ["proposal.md", "design.md", "specs"]),
};

export const plainChecklist: Format = {
  name: "a Markdown checklist",
  recognises: (source) => checklistOf(source).boxes.length > 0,
  read(source) {
    const { lines, boxes } = checklistOf(source);
    return { settings: { title: titleOf(lines) }, items: checklistItems(boxes, lines, source) };
  },
};
