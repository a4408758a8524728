import type { RunReport } from "@laneway/client";
import type { VNode } from "preact";
import { useDraft, type Draft } from "../live/use-draft.ts";
import { runLink } from "../place.ts";
import { useConnection } from "../session/session.ts";
import type { DialogProps } from "../ui/dialog-button.tsx";
import { NoteField } from "../ui/note-field.tsx";

/** One for each task, so that what was begun as an answer is still there as a note when the task has moved on. */
export function useTaskNote(run: string, task: string): Draft {
  return useDraft(`${run}/${task}/note`);
}

function open({ id }: RunReport): void {
  location.assign(runLink(id));
}

function Note({ label, draft }: { label: string; draft: Draft }): VNode {
  return <NoteField label={label} draft={draft} isRequired rows={4} />;
}

/** The dialogs that correct a task. `preface` goes before the note, to say which line it is about. */
export function useCorrectionDialogs(
  run: string,
  task: string,
  preface = "",
): Record<"tell" | "redo" | "revert", DialogProps> {
  const { client } = useConnection();
  const note = useTaskNote(run, task);
  const text = preface + note.text.trim();

  return {
    tell: {
      title: `Tell ${task}`,
      confirm: "Send the note",
      async request(fields) {
        await client.tell(run, task, { text, restart: fields.has("restart") });
        note.set("");
      },
      children: (
        <>
          <Note label="A note for its builder and its reviewer" draft={note} />
          <label>
            <input type="checkbox" name="restart" /> Drop its work so far, and start afresh
          </label>
        </>
      ),
    },
    redo: {
      title: `Redo ${task}`,
      confirm: "Start the redo",
      async request() {
        const started = await client.redo(run, task, text);
        note.set("");
        open(started);
      },
      children: (
        <>
          <Note label="What should be different" draft={note} />
          <p class="quiet">A new run does the task again, on top of what has landed.</p>
        </>
      ),
    },
    revert: {
      title: `Revert ${task}?`,
      confirm: "Start the revert",
      isFinal: true,
      request: async () => open(await client.revert(run, task)),
      children: <p class="quiet">A new run undoes all of the task's change, and lands that once the checks pass.</p>,
    },
  };
}
