import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { decodeText } from "@laneway/plan-file";
import { z } from "zod";
import { type Backlog, cannotImport, type Format, type Item, type Source } from "../backlog.ts";
import { looseLinesOf, titleOf } from "../markdown.ts";
import { idField, jsonOrUndefined, listOf, parsed, rankField, record, textField, wordField } from "../records.ts";
import { headed, paragraphs } from "../wording.ts";

const RISKS = { routine: "routine", material: "normal", critical: "critical", "": undefined } as const;
const TASK_BULLET = /^\s*[-*+]\s+`?([a-z\d][\w.-]*)`?$/i;

const verificationSchema = record({
  command: record({ executable: idField, argv: listOf(z.string()), cwd: textField, timeout_ms: rankField }),
});
const intentSchema = record({
  goal: textField,
  scope_hint: listOf(textField),
  risk: wordField.pipe(z.enum(["routine", "material", "critical", ""])),
  acceptance: listOf(record({ assertion: textField, verification: z.unknown() })),
});

interface Slice {
  title: string;
  ids: string[];
  blockedBy: string[];
  prose: string[];
}

function slicesOf(text: string): Slice[] {
  const slices: Slice[] = [];
  let slice: Slice | undefined;
  let inTasks = false;
  for (const line of looseLinesOf(text)) {
    const { heading } = line;
    const plain = line.isCode ? "" : line.text.replaceAll("**", "").trim();
    const blockers = /^(?:[-*+]\s+)?blocked by:(.*)$/i.exec(plain)?.[1];
    const id: string | undefined = inTasks ? TASK_BULLET.exec(plain)?.[1] : undefined;
    inTasks = id !== undefined || /^tasks:$/i.test(plain);
    if (heading && heading.level <= 2) {
      const title = /^S\d+\s*:\s*(.*)$/i.exec(heading.title)?.[1];
      slice = title === undefined ? undefined : { title, ids: [], blockedBy: [], prose: [] };
      if (slice) slices.push(slice);
    } else if (id) slice?.ids.push(id);
    else if (blockers !== undefined) slice?.blockedBy.push(...(blockers.match(/[a-z\d](?:[\w.-]*\w)?/gi) ?? []));
    else if (!inTasks) slice?.prose.push(line.text);
  }
  return slices;
}

function shellWord(word: string): string {
  return /^[\w@%+:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`;
}

function checkOf(verification: unknown): { run: string; timeout?: string } | null {
  const value = typeof verification === "string" ? jsonOrUndefined(verification) : verification;
  const command = verificationSchema.safeParse(value).data?.command;
  if (!command) return null;
  const { executable, argv, cwd, timeout_ms } = command;
  const enter = cwd === "" || cwd === "." ? "" : `cd -- ${shellWord(cwd)} && `;
  return {
    run: enter + [executable, ...argv].map(shellWord).join(" "),
    timeout: timeout_ms ? `${timeout_ms}ms` : undefined,
  };
}

function itemOf(id: string, slice: Slice, { name, note }: Source): Item {
  const dependsOn = slice.blockedBy.filter((word) => !/^(none|and)$/i.test(word));
  const item: Item = {
    id,
    title: slice.title,
    prompt: paragraphs(slice.title, slice.prose.join("\n")),
    progress: "open",
    dependsOn,
  };
  const path = join(dirname(name), "../plans", `${id}.intent.json`);
  if (!existsSync(path)) {
    note(`There is no ${path}, so ${id} has only its section's text, and no check.`);
    return item;
  }
  const json = jsonOrUndefined(decodeText(readFileSync(path)));
  if (json === undefined) throw cannotImport(`${path} is not JSON.`, "Correct the file and try again.");
  const { goal, scope_hint, risk, acceptance } = parsed(intentSchema, json, path);
  const checks = acceptance.map(({ verification }) => checkOf(verification));
  if (checks.includes(null)) note(`A verification of ${id} is not a command, so only its assertion is kept.`);
  const assertions = acceptance.map(({ assertion }) => `- ${assertion}`).join("\n");
  return {
    ...item,
    prompt: paragraphs(item.prompt, goal, headed("Acceptance", assertions)),
    scope: scope_hint,
    risk: RISKS[risk],
    checks: checks.filter((check) => check !== null),
  };
}

function read(source: Source): Backlog {
  const items = slicesOf(source.text).flatMap((slice) => {
    if (slice.ids.length === 0) source.note(`Left out the section "${slice.title}", which lists no task id.`);
    return slice.ids.map((id) => itemOf(id, slice, source));
  });
  return { settings: { title: titleOf(looseLinesOf(source.text)) }, items };
}

export const immuneBrain: Format = {
  name: "immune-brain",
  recognises: ({ text }) => /#\s+S\d/i.test(text) && slicesOf(text).some(({ ids }) => ids.length > 0),
  read,
};
