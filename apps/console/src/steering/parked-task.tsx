import type { RunReport, TaskReport } from "@laneway/client";
import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { useAction } from "../live/use-action.ts";
import { useConnection, useMaySteer } from "../session/session.ts";
import { shortHash } from "../ui/figures.tsx";
import { Problem } from "../ui/loaded.tsx";
import { SkipButton } from "./skip-button.tsx";

interface ParkedTaskProps {
  run: RunReport;
  task: TaskReport;
  /** The way to approve it, should that be what it waits for. */
  approval: ComponentChildren;
}

/** What the note is for depends on why the task was parked. Without one, it resumes where it stopped. */
function wordingFor(code: string): { field: string; button: string; needsNote: boolean } {
  if (code === "agent.blocked") return { field: "Your answer", button: "Answer and retry", needsNote: true };
  if (code === "approval.required") return { field: "What should change", button: "Send back", needsNote: true };
  return { field: "A note for the agent (optional)", button: "Retry", needsNote: false };
}

function Reply({ run, task, approval, code }: ParkedTaskProps & { code: string }): VNode {
  const { client } = useConnection();
  const { isBusy, error, perform } = useAction();
  const [note, setNote] = useState("");
  const { field, button, needsNote } = wordingFor(code);
  const isApproval = code === "approval.required";

  function retry(event: Event): void {
    event.preventDefault();
    perform(() => client.retry(run.id, task.id, { note: note.trim() || undefined }).then(() => setNote("")));
  }

  return (
    <>
      <div class="reply row">
        <form onSubmit={retry}>
          <textarea
            rows={1}
            aria-label={field}
            placeholder={field}
            required={needsNote}
            value={note}
            onInput={(event) => setNote(event.currentTarget.value)}
          />
          <button class={isApproval ? "button" : "button primary"} disabled={isBusy}>
            {button}
          </button>
        </form>
        <SkipButton run={run} task={task} />
        {isApproval && approval}
      </div>
      <Problem error={error} />
    </>
  );
}

/** Why a task waits for a person and, for one who may, the ways to let it go on. */
export function ParkedTask(props: ParkedTaskProps): VNode | null {
  const maySteer = useMaySteer(props.run);
  const { reason, work } = props.task;
  if (reason === null) return null;
  const { code, message, action } = reason;
  return (
    <>
      <p class="prose question">{work === null ? message : message.replace(work, shortHash(work))}</p>
      {!wordingFor(code).needsNote && (
        <p class="quiet small">
          {action} <code>{code}</code>
        </p>
      )}
      {maySteer && <Reply {...props} code={code} />}
    </>
  );
}
