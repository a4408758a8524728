import type { Report, TaskReport } from "@laneway/api";
import type { RunEvent } from "@laneway/domain";
import { createLogUpdate } from "log-update";
import { note, stderrColors } from "../terminal/output.ts";
import { drawBoard, unfinishedTasks } from "./board.ts";
import { CurrentSteps } from "./current-steps.ts";
import { Milestones, Waits } from "./milestones.ts";
import { milestoneLine } from "./plain-progress.ts";
import type { Progress } from "./watch-run.ts";
import { withEvents } from "./with-events.ts";

const FRAME_MS = 100;
/** The board counts the rest, so a wide plan does not scroll the screen with waits. */
const WAITS_PER_REPORT = 3;

/** A board of the unfinished tasks, redrawn in place, below a lasting line for each result or setback. */
export function liveProgress(): Progress {
  // Hiding the cursor installs signal handlers, and a SIGKILL would leave it hidden.
  const board = createLogUpdate(process.stderr, { showCursor: true });
  const milestones = new Milestones();
  const steps = new CurrentSteps();
  const waits = new Waits();
  const lines: string[] = [];
  let reported: Report | undefined;
  let since: RunEvent[] = [];
  /** Worked out at most once a frame, and only after a change. */
  let shown: { report: Report; unfinished: TaskReport[] } | undefined;

  function flushLines(): void {
    board.clear();
    if (lines.length > 0) note(lines.splice(0).join("\n"));
  }

  const timer = setInterval(() => {
    if (lines.length > 0) flushLines();
    if (!reported) return;
    const report = shown?.report ?? withEvents(reported, since);
    shown ??= { report, unfinished: unfinishedTasks(report) };
    const { rows, columns } = process.stderr;
    const screen = { rows: rows || 24, columns: columns || 80, colors: stderrColors, now: Date.now() };
    board(drawBoard(report, shown.unfinished, steps, screen).join("\n"));
  }, FRAME_MS);

  return {
    onEvent(event) {
      since.push(event);
      shown = undefined;
      steps.onEvent(event);
      const lasting = milestones.of(event).filter(({ tone }) => tone !== "step");
      lines.push(...lasting.map((milestone) => milestoneLine(milestone, new Date(event.at))));
    },
    onReport(report) {
      reported = report;
      since = since.filter(({ id }) => id > report.last_event);
      shown = undefined;
      const news = waits.newIn(report, Date.now()).slice(0, WAITS_PER_REPORT);
      lines.push(...news.map((wait) => milestoneLine(wait, new Date())));
    },
    close() {
      clearInterval(timer);
      flushLines();
    },
  };
}
