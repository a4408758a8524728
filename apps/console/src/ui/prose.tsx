import type { VNode } from "preact";
import { withoutTerminalCodes } from "./visible-text.ts";

/** What an agent, a check or another person has written. */
export function Prose({ text, look = "" }: { text: string; look?: string }): VNode {
  return <p class={`prose ${look}`}>{withoutTerminalCodes(text)}</p>;
}

/** The same, cut to one line, or to a few on a phone. */
export function Excerpt({ text }: { text: string }): VNode {
  const plain = withoutTerminalCodes(text);
  return (
    <span class="clipped wraps-on-phone quiet" title={plain}>
      {plain}
    </span>
  );
}
