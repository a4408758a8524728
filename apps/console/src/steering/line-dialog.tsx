import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { ChosenLine } from "../diff/diff.tsx";
import { shownPath } from "../diff/file-label.tsx";
import { Dialog } from "../ui/dialog-button.tsx";
import { withControlsShown } from "../ui/visible-text.ts";
import { useCorrectionDialogs } from "./corrections.tsx";

const QUOTED_CHARS = 300;

interface LineDialogProps {
  run: string;
  /** Those that may have written the line. The likeliest is first. */
  tasks: readonly { task: string; title: string; commit: string | null }[];
  areFinished: boolean;
  chosen: ChosenLine;
  onClose: () => void;
}

function quoteOf({ path, line }: ChosenLine): string {
  const where = line.after === null ? `removed line ${line.before}` : `line ${line.after}`;
  return `${shownPath(path)}, ${where}:\n${withControlsShown(line.text.slice(0, QUOTED_CHARS).toWellFormed())}`;
}

/** Corrects a task from one line of a diff: a note for one that is under way, and a redo or a revert for one that is not. */
export function LineDialog({ run, tasks, areFinished, chosen, onClose }: LineDialogProps): VNode {
  const [id, setId] = useState(tasks[0]?.task ?? "");
  const [wish, setWish] = useState<"redo" | "revert">("redo");
  const quote = quoteOf(chosen);
  const dialogs = useCorrectionDialogs(run, id, `About ${quote}\n\n`);
  const { children, ...dialog } = dialogs[areFinished ? wish : "tell"];
  const hasLanded = tasks.some(({ task, commit }) => task === id && commit !== null);

  return (
    <Dialog {...dialog} onClose={onClose}>
      <pre class="quote">{quote}</pre>
      {tasks.length > 1 && (
        <label class="field">
          Task
          <select value={id} onChange={(event) => setId(event.currentTarget.value)}>
            {tasks.map(({ task, title }) => (
              <option value={task}>{title}</option>
            ))}
          </select>
        </label>
      )}
      {hasLanded && (
        <fieldset class="row" aria-label="What to do">
          <label>
            <input type="radio" name="wish" checked={wish === "redo"} onChange={() => setWish("redo")} /> Redo it
          </label>
          <label>
            <input type="radio" name="wish" checked={wish === "revert"} onChange={() => setWish("revert")} /> Revert it
          </label>
        </fieldset>
      )}
      {children}
    </Dialog>
  );
}
