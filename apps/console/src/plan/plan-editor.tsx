import { Refusal } from "@laneway/client";
import type { VNode } from "preact";
import { useAction } from "../live/use-action.ts";
import { useDraft } from "../live/use-draft.ts";
import { useConnection } from "../session/session.ts";
import { Button } from "../ui/button.tsx";
import { Problem } from "../ui/loaded.tsx";
import { PlanField } from "./plan-field.tsx";

function changedMeanwhile(): Refusal {
  return new Refusal("conflict", {
    code: "plan.changed",
    message: "The plan has changed since you began, and saving would undo that.",
    action: "Copy your edits, discard them, and make them again on the new plan.",
  });
}

export function PlanEditor({ run, file, onDone }: { run: string; file: string; onDone: () => void }): VNode {
  const { client } = useConnection();
  const { isBusy, error, perform } = useAction();
  const original = useDraft(`${run}/plan/original`);
  const edited = useDraft(`${run}/plan/edited`);
  const hasBegun = original.text !== "";

  function edit(text: string): void {
    if (!hasBegun) original.set(file);
    edited.set(text);
  }

  function close(): void {
    for (const draft of [original, edited]) draft.set("");
    onDone();
  }

  function save(event: Event): void {
    event.preventDefault();
    perform(async () => {
      if ((await client.planFile(run)) !== original.text) throw changedMeanwhile();
      await client.amend(run, edited.text);
      close();
    });
  }

  return (
    <form class="padded stack" onSubmit={save}>
      <PlanField text={hasBegun ? edited.text : file} onInput={edit} />
      <Problem error={error} />
      <div class="row end">
        <Button onClick={close}>Discard</Button>
        <Button look="primary" isOff={isBusy || !hasBegun}>
          Save the plan
        </Button>
      </div>
    </form>
  );
}
