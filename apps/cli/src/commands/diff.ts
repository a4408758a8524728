import { Client } from "@laneway/client";
import { isFinished } from "@laneway/domain";
import { EXIT, type ExitStatus } from "../exit-status.ts";
import { usageError } from "../failure.ts";
import { withSession } from "../session.ts";
import { colors, note, type OutputOptions, printJson, printPart } from "../terminal/output.ts";
import { spellControls } from "../terminal/plain-text.ts";

interface DiffOptions extends OutputOptions {
  round?: number;
  sinceRound?: number;
}

interface Diff {
  text: string;
  /** What its reader would otherwise take it for, if that would be wrong. */
  caveat: string | null;
}

export default async function diff(run: string, task: string | undefined, options: DiffOptions): Promise<ExitStatus> {
  const { json, round, sinceRound } = options;
  if (task === undefined && round !== undefined)
    throw usageError("--round is about one task.", `Name it: laneway diff ${run} TASK --round ${round}`);
  if (task === undefined && sinceRound !== undefined)
    throw usageError(
      "--since-round is about one task.",
      `Name it: laneway diff ${run} TASK --since-round ${sinceRound}`,
    );
  const { text, caveat } = await withSession(({ client }) =>
    task === undefined ? diffOfRun(client, run) : diffOfTask(client, run, task, options),
  );

  if (json) printJson({ run, task: task ?? null, round: round ?? null, diff: text });
  // A file or a pipe gets the patch as it is, for `git apply`. A reader must see all that it holds.
  else
    await printPart(process.stdout.isTTY ? spellControls(text.replaceAll("\r\n", "\n")).replace(/^.+/gm, paint) : text);
  if (caveat !== null && !json) note(caveat);
  return EXIT.done;
}

async function diffOfRun(client: Client, run: string): Promise<Diff> {
  const { state } = await client.run(run);
  const text = await client.runDiff(run);
  if (text === "") return { text, caveat: `Run ${run} has landed nothing.` };
  return { text, caveat: isFinished(state) ? null : "The run is not finished. This is what has landed so far." };
}

async function diffOfTask(client: Client, run: string, id: string, options: DiffOptions): Promise<Diff> {
  const { round, sinceRound } = options;
  const task = await client.task(run, id);
  const text = await client.diff(run, id, { round, since_round: sinceRound });
  if (sinceRound !== undefined)
    return {
      text,
      caveat: text.trim() === "" ? `No build of ${id} has changed anything since round ${sinceRound}.` : null,
    };
  if (task.state !== "building" || (round ?? task.round) < task.round)
    return { text, caveat: text === "" ? `${id} has no change.` : null };
  const shown = text === "" ? "Its last checkpoint holds no change" : "This is its last checkpoint";
  return { text, caveat: `${id} is still being built. ${shown}, and its agent may have gone further.` };
}

function paint(line: string): string {
  if (/^(diff |index |--- |\+\+\+ )/.test(line)) return colors.bold(line);
  if (line.startsWith("@@")) return colors.cyan(line);
  if (line.startsWith("+")) return colors.green(line);
  return line.startsWith("-") ? colors.red(line) : line;
}
