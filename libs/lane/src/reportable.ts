import { stripVTControlCharacters } from "node:util";
import { shellChecks, type Assignment, type LaneResult } from "@laneway/domain";
import { Masker } from "@laneway/process";
import type { WorkerSettings } from "./settings.ts";
import { lastLines } from "./workbench/shell-output.ts";

/** The fields of a result that hold agents' or programs' text, and how much of each is kept. */
const TEXT_CHARS: Record<string, number> = {
  summary: 20_000,
  evidence: 20_000,
  output: 20_000,
  edits: 40_000,
  message: 4000,
  finding: 4000,
  answer: 4000,
  file: 1000,
};
const MOST_FINDINGS = 40;
const LAST_LINES = 12;

function secretNames(assignment: Assignment): string[] {
  const { settings } = assignment;
  const own = "batch" in assignment ? assignment.batch : "task" in assignment ? [assignment.task] : [];
  const commands = [settings.setup, ...shellChecks(settings), ...own.flatMap((task) => task.checks)];
  return commands.flatMap((command) => command?.secrets ?? []);
}

export function maskerFor(assignment: Assignment, { env, agentEnv, secrets }: WorkerSettings): Masker {
  const names = ["LANEWAY_FORGE_TOKEN", ...agentEnv, ...(secrets === "any" ? secretNames(assignment) : secrets)];
  return new Masker(names.flatMap((name) => env[name] ?? []));
}

/** The result as it may be stored: masked, then cut to fit one message. Codes and commits are left alone. */
export function reportable(result: LaneResult, masker: Masker): LaneResult {
  const json = JSON.stringify(result, (key, value: unknown) => {
    if (key === "findings" && Array.isArray(value)) return value.slice(0, MOST_FINDINGS) as unknown[];
    const limit = Object.hasOwn(TEXT_CHARS, key) ? TEXT_CHARS[key] : undefined;
    if (limit === undefined || typeof value !== "string") return value;
    const text = masker.mask(value);
    return text.length > limit ? `${text.slice(0, limit)} [cut]` : text;
  });
  return JSON.parse(json) as LaneResult;
}

/** The first few of many, for a message. */
export function listed(items: readonly string[], most = 20): string {
  const more = items.length > most ? ` and ${items.length - most} more` : "";
  return items.slice(0, most).join(", ") + more;
}

/** The last lines of what a program printed, to follow a message about it. Empty if it printed nothing. */
export function endOfOutput(output: string): string {
  const end = lastLines(stripVTControlCharacters(output), LAST_LINES);
  return end === "" ? "" : ` Its output ends:\n${end}`;
}
