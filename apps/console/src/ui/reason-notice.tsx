import type { Reason } from "@laneway/client";
import type { VNode } from "preact";
import { Moment } from "./figures.tsx";
import type { Tone } from "./status.tsx";

/** Why something waits, and what a person can do about it. */
export function ReasonNotice({
  reason: { code, message, action, until },
  tone,
}: {
  reason: Reason;
  tone: Tone;
}): VNode {
  return (
    <div class="notice" data-tone={tone}>
      <p class="prose">
        <strong>{message}</strong>
      </p>
      <p class="quiet small">
        {action} <code>{code}</code>{" "}
        {until && (
          <>
            until <Moment at={until} />
          </>
        )}
      </p>
    </div>
  );
}
