import type { Collection } from "@laneway/api";
import { indent } from "../terminal/layout.ts";
import { colors } from "../terminal/output.ts";
import { plainLine, plainText } from "../terminal/plain-text.ts";

function bodyOf({ answer, state, reason }: Collection["answers"][number]): string {
  if (!answer) return colors.dim(`No answer: ${state}. ${plainLine(reason?.message ?? "")}`.trimEnd());
  const cut = answer.cut ? `\n${colors.dim(`[Cut from ${answer.length} characters.]`)}` : "";
  return plainText(answer.text).trimEnd() + cut;
}

export function answersView({ run, answers, settled, reason }: Collection): string {
  if (answers.length === 0) return `Run ${run} has no questions.`;
  const parts = answers.map(
    (each) => `${colors.bold(plainLine(`${each.id}: ${each.title}`))}\n${indent(bodyOf(each))}`,
  );
  if (reason) parts.push(plainText(`${reason.message} ${reason.action}`));
  if (!settled) parts.push(`More are coming: laneway collect ${run} --wait 10m`);
  return parts.join("\n\n");
}
