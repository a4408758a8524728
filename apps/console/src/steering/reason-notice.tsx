import type { Reason, RunReport } from "@laneway/client";
import type { VNode } from "preact";
import { Moment } from "../ui/figures.tsx";
import { Prose } from "../ui/prose.tsx";
import type { Tone } from "../ui/status.tsx";
import { adviceOn } from "./advice.ts";
import { Remedy } from "./remedy.tsx";

export function Advice({ reason }: { reason: Reason }): VNode {
  return (
    <p class="quiet small">
      {adviceOn(reason)} <code>{reason.code}</code>{" "}
      {reason.until && (
        <>
          until <Moment at={reason.until} />
        </>
      )}
    </p>
  );
}

/** Why something waits, and what a person can do about it. */
export function ReasonNotice({ run, reason, tone }: { run: RunReport; reason: Reason; tone: Tone }): VNode {
  return (
    <section class="notice reason row spread" data-tone={tone} aria-label="Why it waits">
      <div>
        <Prose text={reason.message} look="bounded" />
        <Advice reason={reason} />
      </div>
      <Remedy run={run} reason={reason} />
    </section>
  );
}
