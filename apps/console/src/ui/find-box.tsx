import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Cursor } from "./virtual-rows.tsx";

interface FindBoxProps {
  label: string;
  count: number;
  textOf: (index: number) => string;
  cursor: Cursor | null;
  onFound: (cursor: Cursor) => void;
}

/** The browser's own search sees only the rows in view. Enter finds the next match, and Shift with it the one before. */
export function FindBox({ label, count, textOf, cursor, onFound }: FindBoxProps): VNode {
  const [hasFailed, setFailed] = useState(false);

  function find(text: string, step: 1 | -1): void {
    const wanted = text.toLowerCase();
    const from = cursor?.index ?? (step === 1 ? -1 : count);
    for (let distance = 1; distance <= count; distance += 1) {
      const index = (from + step * distance + count) % count;
      if (textOf(index).toLowerCase().includes(wanted)) return onFound({ index, align: "center" });
    }
    setFailed(true);
  }

  return (
    <span class="find row">
      {hasFailed && (
        <span class="quiet small" role="status">
          No match
        </span>
      )}
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        onInput={() => setFailed(false)}
        onKeyDown={({ key, shiftKey, currentTarget: { value } }) => {
          if (key === "Enter" && value !== "") find(value, shiftKey ? -1 : 1);
        }}
      />
    </span>
  );
}
