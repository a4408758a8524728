import type { Reason, RunReport, TaskReport } from "@laneway/client";
import type { ComponentChildren, VNode } from "preact";
import { useAction } from "../live/use-action.ts";
import { useConnection, useMaySteer } from "../session/session.ts";
import { Button } from "../ui/button.tsx";
import { shortHash } from "../ui/figures.tsx";
import { Problem } from "../ui/loaded.tsx";
import { NoteField } from "../ui/note-field.tsx";
import { Prose } from "../ui/prose.tsx";
import { useTaskNote } from "./corrections.tsx";
import { Advice } from "./reason-notice.tsx";
import { EditAndRetry, HandIn } from "./retry-dialogs.tsx";
import { SkipButton } from "./skip-button.tsx";

interface ParkedTaskProps {
  run: RunReport;
  task: TaskReport;
  /** The way to approve it, should that be what it waits for. */
  approval: ComponentChildren;
}

const OPTIONAL_NOTE = "A note for the agent (optional)";

/** What is wanted of a person. Without a note, a task resumes where it stopped. */
export const WANTS = {
  answer: { verb: "Answer", field: "Your answer", button: "Answer and retry", needsNote: true },
  ruling: { verb: "Settle", field: "Who is right, and why", button: "Settle it", needsNote: true },
  approval: { verb: "Approve", field: "What should change", button: "Send back", needsNote: true },
  commit: { verb: "Hand in", field: OPTIONAL_NOTE, button: "Give back to an agent", needsNote: false },
  retry: { verb: "Retry", field: OPTIONAL_NOTE, button: "Retry", needsNote: false },
};

export function wantOf({ code, remedy }: Reason): keyof typeof WANTS {
  if (remedy?.type === "approve_task") return "approval";
  if (remedy?.type === "hand_in") return "commit";
  if (code === "review.disputed") return "ruling";
  return code === "agent.blocked" ? "answer" : "retry";
}

function Reply({ run, task, approval, want }: ParkedTaskProps & { want: keyof typeof WANTS }): VNode {
  const { client } = useConnection();
  const { isBusy, error, perform } = useAction();
  const note = useTaskNote(run.id, task.id);
  const { field, button, needsNote } = WANTS[want];

  function retry(event: Event): void {
    event.preventDefault();
    perform(() => client.retry(run.id, task.id, { note: note.text.trim() || undefined }).then(() => note.set("")));
  }

  return (
    <>
      <div class="reply row">
        <form onSubmit={retry}>
          <NoteField label={field} draft={note} isRequired={needsNote} rows={1} />
          <Button look={want === "approval" ? "plain" : "primary"} isOff={isBusy}>
            {button}
          </Button>
        </form>
        {want === "retry" && <EditAndRetry run={run.id} task={task.id} />}
        {want === "commit" && <HandIn run={run.id} task={task.id} />}
        <SkipButton run={run} task={task} />
        {want === "approval" && approval}
      </div>
      <Problem error={error} />
    </>
  );
}

export function questionOf({ reason, work }: TaskReport): string {
  const message = reason?.message ?? "";
  return work === null ? message : message.replace(work, shortHash(work));
}

/** Why a task waits for a person and, for one who may, the ways to let it go on. */
export function ParkedTask(props: ParkedTaskProps): VNode | null {
  const { run, task } = props;
  const maySteer = useMaySteer(run);
  if (task.reason === null) return null;
  const want = wantOf(task.reason);
  return (
    <>
      <Prose text={questionOf(task)} look="bounded" />
      {want === "approval" && task.review && <Prose text={`The review: ${task.review}`} look="bounded quiet" />}
      {want === "retry" && <Advice reason={task.reason} />}
      {want === "commit" && (
        <p class="quiet small">
          To get its work onto your machine:{" "}
          <code>
            laneway take {run.id} {task.id}
          </code>
        </p>
      )}
      {maySteer && <Reply {...props} want={want} />}
    </>
  );
}
