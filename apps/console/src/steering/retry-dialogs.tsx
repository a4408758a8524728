import type { VNode } from "preact";
import { useDraft, type Draft } from "../live/use-draft.ts";
import { useLoad } from "../live/use-load.ts";
import { useConnection } from "../session/session.ts";
import { DialogButton } from "../ui/dialog-button.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { useTaskNote } from "./corrections.tsx";

interface TaskAddress {
  run: string;
  task: string;
}

/** It shows `original` until a person has typed. */
function Rewrite({ label, original, draft }: { label: string; original: string; draft: Draft }): VNode {
  return (
    <label class="field">
      {label}
      <textarea
        rows={4}
        required
        defaultValue={draft.text || original}
        onInput={(event) => draft.set(event.currentTarget.value)}
      />
    </label>
  );
}

function TaskFields({ run, task, prompt, scope }: TaskAddress & Record<"prompt" | "scope", Draft>): VNode {
  const load = useLoad((client) => client.task(run, task), []);
  return (
    <Loaded load={load}>
      {(detail) => (
        <>
          <Rewrite label="Prompt" original={detail.prompt} draft={prompt} />
          <Rewrite label="Scope, one path or pattern on each line" original={detail.scope.join("\n")} draft={scope} />
        </>
      )}
    </Loaded>
  );
}

/** Sends only the fields that a person has typed in. */
export function EditAndRetry({ run, task }: TaskAddress): VNode {
  const { client } = useConnection();
  const note = useTaskNote(run, task);
  const prompt = useDraft(`${run}/${task}/prompt`);
  const scope = useDraft(`${run}/${task}/scope`);

  async function retry(): Promise<void> {
    await client.retry(run, task, {
      note: note.text.trim() || undefined,
      prompt: prompt.text.trim() || undefined,
      scope: scope.text.match(/\S(.*\S)?/g) ?? undefined,
    });
    for (const draft of [note, prompt, scope]) draft.set("");
  }

  return (
    <DialogButton label="Edit" title={`Edit ${task}`} confirm="Save and retry" request={retry}>
      <TaskFields {...{ run, task, prompt, scope }} />
    </DialogButton>
  );
}

export function HandIn({ run, task }: TaskAddress): VNode {
  const { client } = useConnection();
  const handIn = (fields: FormData): Promise<unknown> =>
    client.retry(run, task, { from: fields.get("from") as string });
  return (
    <DialogButton label="Hand in a commit" title={`Hand in a commit for ${task}`} confirm="Hand it in" request={handIn}>
      <label class="field">
        The commit's full id
        <input name="from" class="mono" required pattern="[0-9a-f]{40}" title="40 digits and letters from a to f" />
      </label>
      <p class="quiet">Push it to the repository first. It goes through the checks and the review, with no builder.</p>
    </DialogButton>
  );
}
