import type { Refusal } from "@laneway/domain";
import { decodeText } from "@laneway/plan-file";
import { cannotImport } from "./backlog.ts";
import { FORMAT_NAMES } from "./import-plan.ts";
import { hasPlanKey, isMarkdownName } from "./own-plan.ts";
import { jsonOrUndefined } from "./records.ts";

const MEND = "Give the file as its tool wrote it.";

/** Whether a file that `importPlan` has passed over is Markdown, of which the mistakes as YAML would say nothing. */
export function isMarkdownProse(bytes: Uint8Array, name: string): boolean {
  return isMarkdownName(name) && !hasPlanKey(decodeText(bytes), name);
}

/** The refusal for a file in which `importPlan` has found none of the formats, with the likeliest cause. */
export function unrecognised(bytes: Uint8Array, name: string): Refusal {
  const whole = decodeText(bytes);
  const text = whole.trim();
  if (text === "") return cannotImport(`${name} is empty.`, MEND);
  if (text.startsWith("```")) return cannotImport(`${name} starts with a code fence.`, "Remove the fence's two lines.");
  if (isMarkdownProse(bytes, name)) {
    const action = "Write each task as `- [ ] What to do`, outside code blocks, quotations and comments.";
    return cannotImport(`${name} has no checkbox that is a task.`, action);
  }
  const isLines = jsonOrUndefined(text.split("\n", 1)[0] ?? "") !== undefined;
  const mistake = /^(?:[{[]|\/\/|#.*\n\s*[{[])/.test(text) && !isLines ? jsonMistake(whole) : null;
  if (mistake !== null)
    return cannotImport(`${name} is not valid JSON: ${mistake}.`, `Comments and trailing commas are not JSON. ${MEND}`);
  if (text.startsWith("["))
    return cannotImport(`${name} is a JSON list.`, "Put one issue on each line, with no list around them.");
  return cannotImport(`${name} is in none of the formats that can be imported: ${FORMAT_NAMES.join(", ")}.`, MEND);
}

function jsonMistake(text: string): string | null {
  try {
    JSON.parse(text);
    return null;
  } catch (error) {
    const lineAt = (position: string): number => text.slice(0, Number(position)).split("\n").length;
    const { message } = error as SyntaxError;
    return message
      .replace(/ in JSON at position (\d+).*/, (_, position: string) => ` on line ${lineAt(position)}`)
      .replace(/\s+/g, " ");
  }
}
