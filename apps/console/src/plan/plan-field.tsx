import type { VNode } from "preact";
import { useMemo, useRef } from "preact/hooks";

interface PlanFieldProps {
  text: string;
  placeholder?: string;
  onInput: (text: string) => void;
}

/** A refusal names the line of each mistake, so the lines are numbered. They do not wrap, which keeps the two in step. */
export function PlanField({ text, placeholder, onInput }: PlanFieldProps): VNode {
  const gutter = useRef<HTMLPreElement>(null);
  const lines = text.split("\n").length;
  const numbers = useMemo(() => Array.from({ length: lines }, (_, index) => index + 1).join("\n"), [lines]);
  return (
    <div class="plan-field">
      <pre ref={gutter} class="mono" aria-hidden="true">
        {numbers}
      </pre>
      <textarea
        class="mono"
        aria-label="Plan, in YAML or JSON"
        wrap="off"
        required
        spellcheck={false}
        placeholder={placeholder}
        value={text}
        onInput={(event) => onInput(event.currentTarget.value)}
        onScroll={(event) => gutter.current?.scrollTo(0, event.currentTarget.scrollTop)}
      />
    </div>
  );
}
