import type { VNode } from "preact";
import { withoutTerminalCodes } from "./visible-text.ts";

/** What an agent, a check or another person has written. */
export function Prose({ text, look = "" }: { text: string; look?: string }): VNode {
  return <p class={`prose ${look}`}>{withoutTerminalCodes(text)}</p>;
}

/** The same, cut to one line. */
export function Excerpt({ text }: { text: string }): VNode {
  const plain = withoutTerminalCodes(text);
  return (
    <span class="clipped quiet" title={plain}>
      {plain}
    </span>
  );
}
