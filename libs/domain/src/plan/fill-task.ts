import { expandBraces } from "../scope/braces.ts";
import { fillArguments, fillCommand } from "./fill-command.ts";
import { MAX_BRACE_CHOICES } from "./paths.ts";
import { fill, type Item, textsFor, UnfitItem } from "./placeholders.ts";
import type { Problem } from "./problem.ts";
import type { WrittenAgent } from "./roles-schema.ts";
import type { WrittenTask } from "./task-schema.ts";
import { quoted } from "./text.ts";

type WrittenCheck = NonNullable<WrittenTask["checks"]>[number];

const USE_A_LIST = "Leave it out, with a narrower glob or a list, and give it a task of its own.";

/** `packages/café au lait` becomes `packages-cafe-au-lait`. */
function idPart(text: string): string {
  const words =
    text
      .normalize("NFKD")
      .replaceAll(/\p{M}/gu, "")
      .match(/[\w.-]+/g) ?? [];
  const part = words.join("-");
  if (/[A-Za-z0-9]/.test(part)) return part;
  if (/[*?]/.test(text)) throw wildcardIn();
  throw new UnfitItem("has no letter from a to z and no digit to make an id of", USE_A_LIST);
}

/** An id cannot start with a mark, as a name such as `.github` does. */
function fillId(template: string, item: Item): string {
  return fill(template, item, idPart).replace(/^[._-]+/, "");
}

function wildcardIn(): UnfitItem {
  const fix = 'An item is plain text. To match paths, give for_each one glob and no list, such as "{apps,libs}/*".';
  return new UnfitItem("holds a wildcard", fix);
}

/** Scopes have no escapes, so an item is refused if the entry would cover anything but the path that it spells. */
function fillPath(template: string, item: Item): string {
  const texts = textsFor(template, item);
  if (texts.length === 0) return template;
  if (texts.some((text) => /[*?]/.test(text))) throw wildcardIn();

  const filled = fill(template.trim(), item);
  const meant = new Set(expandBraces(template.trim(), MAX_BRACE_CHOICES).map((choice) => fill(choice, item)));
  const keepsChoices = expandBraces(filled, MAX_BRACE_CHOICES).every((choice) => meant.has(choice));
  const leavesItsPlace = texts.some((text) => text.includes("\\") || text.split("/").includes(".."));
  if (keepsChoices && !leavesItsPlace && filled === filled.trim()) return filled;
  throw new UnfitItem("would be read as another path, since scopes have no escapes", USE_A_LIST);
}

function fillCheck(check: WrittenCheck, item: Item): WrittenCheck {
  if (typeof check === "string") return fillCommand(check, item);
  const { run, paths, lock } = check;
  return {
    ...check,
    run: fillCommand(run, item),
    ...(paths && { paths: paths.map((entry) => fillPath(entry, item)) }),
    ...(lock && { lock: fill(lock, item) }),
  };
}

function fillAgent(agent: WrittenAgent, item: Item): WrittenAgent {
  if (typeof agent !== "object") return agent;
  return {
    ...agent,
    ...("command" in agent && { command: fillArguments(agent.command, item) }),
    ...("acp" in agent && { acp: fillArguments(agent.acp, item) }),
    ...(agent.fallback && { fallback: fillAgent(agent.fallback, item) }),
  };
}

function fillRole(named: WrittenAgent | WrittenAgent[] | undefined, item: Item): typeof named {
  if (named === undefined) return named;
  return Array.isArray(named) ? named.map((agent) => fillAgent(agent, item)) : fillAgent(named, item);
}

/** The keys that take placeholders, each with the way in which an item stays text there. */
const FILLERS: { [Key in keyof WrittenTask]: (value: NonNullable<WrittenTask[Key]>, item: Item) => WrittenTask[Key] } =
  {
    id: fillId,
    title: fill,
    prompt: fill,
    suspect: fill,
    scope: (entries, item) => entries.map((entry) => fillPath(entry, item)),
    depends_on: (ids, item) => ids.map((id) => fillId(id, item)),
    checks: (checks, item) => checks.map((check) => fillCheck(check, item)),
    agents: (roles, item) =>
      Object.fromEntries(Object.entries(roles).map(([role, named]) => [role, fillRole(named, item)])),
  };

/** One of a template's tasks. A problem's path starts at the template. */
export function fillTask(template: WrittenTask, item: Item): { task: WrittenTask } | { problem: Problem } {
  const task: Record<string, unknown> = { ...template };
  for (const [key, filler] of Object.entries(FILLERS)) {
    try {
      // The compiler cannot see that the filler under a key takes that key's value.
      if (key in task) task[key] = filler(task[key] as never, item);
    } catch (error) {
      if (!(error instanceof UnfitItem)) throw error;
      const message = `the item ${quoted(item.item)} cannot go in ${key}: it ${error.why}`;
      return { problem: { path: [key], message, fix: error.fix } };
    }
  }
  return { task: task as WrittenTask };
}
