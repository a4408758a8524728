import { clip, pad } from "../terminal/layout.ts";
import { note, stderrColors } from "../terminal/output.ts";
import { type Milestone, milestoneOf, Waits } from "./milestones.ts";
import type { Progress } from "./watch-run.ts";

const NAME_COLUMNS = 12;
const LONGEST_TEXT = 300;
const TONES = { step: String, wait: stderrColors.yellow, good: stderrColors.green, bad: stderrColors.red };

export function milestoneLine({ task, text, tone }: Milestone, at: Date): string {
  const time = stderrColors.dim(at.toTimeString().slice(0, 8));
  return `${time}  ${pad(clip(task ?? "(run)", 128), NAME_COLUMNS)}  ${TONES[tone](clip(text, LONGEST_TEXT))}`;
}

/** One line for each thing that happens, for logs and pipes. */
export function plainProgress(): Progress {
  const waits = new Waits();
  return {
    onEvent(event) {
      const milestone = milestoneOf(event);
      if (milestone) note(milestoneLine(milestone, new Date(event.at)));
    },
    onReport(report) {
      for (const wait of waits.newIn(report, Date.now())) note(milestoneLine(wait, new Date()));
    },
    close() {},
  };
}
