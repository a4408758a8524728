import type { RunReport } from "@laneway/client";
import type { VNode } from "preact";
import { runLink, taskLink } from "../place.ts";
import { useMaySteer } from "../session/session.ts";
import { counted } from "../ui/figures.tsx";
import { Details } from "../ui/page-heading.tsx";
import { Prose } from "../ui/prose.tsx";
import { codeInWords } from "../ui/status.tsx";

/** What stopped nothing, but should not go unseen: flaky checks, weakened tests, blocked hosts and the like. */
export function Warnings({ run }: { run: RunReport }): VNode | null {
  const { warnings } = run;
  const maySteer = useMaySteer(run);
  if (warnings.length === 0) return null;
  const kinds = new Set(warnings.map(({ code }) => codeInWords(code)));
  return (
    <details class="warnings notice" data-tone="attention">
      <summary>
        <strong>{counted(warnings.length, "warning")}</strong> <span class="quiet">{[...kinds].join(", ")}</span>
      </summary>
      <ul class="findings stack tight" aria-label="Warnings">
        {warnings.map(({ code, message, task }) => (
          <li>
            <p class="small">
              <Details>
                <strong>{codeInWords(code)}</strong>
                {task !== null && <a href={taskLink(run.id, task)}>{task}</a>}
                {code === "network.blocked" && maySteer && (
                  <a href={runLink(run.id, { view: "plan", edit: "yes" })}>Edit the plan</a>
                )}
              </Details>
            </p>
            <Prose text={message} />
          </li>
        ))}
      </ul>
    </details>
  );
}
