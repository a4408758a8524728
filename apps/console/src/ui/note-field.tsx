import type { VNode } from "preact";
import type { Draft } from "../live/use-draft.ts";

interface NoteFieldProps {
  label: string;
  draft: Draft;
  isRequired: boolean;
  rows: number;
}

/** `required` alone would let through a note of spaces, which an agent is then paid to read. */
export function NoteField({ label, draft, isRequired, rows }: NoteFieldProps): VNode {
  const complaint = isRequired && draft.text.trim() === "" ? "Write something first." : "";
  return (
    <textarea
      ref={(field) => field?.setCustomValidity(complaint)}
      rows={rows}
      aria-label={label}
      placeholder={label}
      required={isRequired}
      value={draft.text}
      onInput={(event) => draft.set(event.currentTarget.value)}
    />
  );
}
