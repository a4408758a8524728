import { EXIT, type ExitStatus } from "../exit-status.ts";
import { withSession } from "../session.ts";
import { colors, note, type OutputOptions, printJson, printPart } from "../terminal/output.ts";
import { spellControls } from "../terminal/plain-text.ts";

interface DiffOptions extends OutputOptions {
  round?: number;
}

export default async function diff(run: string, task: string, { json, round }: DiffOptions): Promise<ExitStatus> {
  const text = await withSession(({ client }) => client.diff(run, task, round));
  if (json) printJson({ run, task, round: round ?? null, diff: text });
  else if (text === "") note(`${task} has no change.`);
  // A file or a pipe gets the patch as it is, for `git apply`. A reader must see all that it holds.
  else
    await printPart(process.stdout.isTTY ? spellControls(text.replaceAll("\r\n", "\n")).replace(/^.+/gm, paint) : text);
  return EXIT.done;
}

function paint(line: string): string {
  if (/^(diff |index |--- |\+\+\+ )/.test(line)) return colors.bold(line);
  if (line.startsWith("@@")) return colors.cyan(line);
  if (line.startsWith("+")) return colors.green(line);
  return line.startsWith("-") ? colors.red(line) : line;
}
