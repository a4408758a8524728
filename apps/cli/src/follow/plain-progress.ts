import { clip, pad } from "../terminal/layout.ts";
import { note, stderrColors } from "../terminal/output.ts";
import { type Milestone, Milestones, Waits } from "./milestones.ts";
import type { Progress } from "./watch-run.ts";

const NAME_COLUMNS = 12;
/** Enough for a reason with its advice, or with the last lines of a command's output. */
const LONGEST_TEXT = 600;
const TONES = { step: String, wait: stderrColors.yellow, good: stderrColors.green, bad: stderrColors.red };

export function milestoneLine({ task, text, tone }: Milestone, at: Date): string {
  const time = stderrColors.dim(at.toTimeString().slice(0, 8));
  return `${time}  ${pad(clip(task ?? "(run)", 128), NAME_COLUMNS)}  ${TONES[tone](clip(text, LONGEST_TEXT))}`;
}

/** One line for each thing that happens, for logs and pipes. */
export function plainProgress(): Progress {
  const milestones = new Milestones();
  const waits = new Waits();
  return {
    onEvent(event) {
      for (const milestone of milestones.of(event)) note(milestoneLine(milestone, new Date(event.at)));
    },
    onReport(report) {
      for (const wait of waits.newIn(report, Date.now())) note(milestoneLine(wait, new Date()));
    },
    close() {},
  };
}
