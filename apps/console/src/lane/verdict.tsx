import type { LaneReport } from "@laneway/client";
import type { VNode } from "preact";
import { inWords } from "../ui/status.tsx";
import { withoutTerminalCodes } from "../ui/visible-text.ts";

/** Why a lane failed or sent a task back. */
export function Verdict({
  code,
  message,
  findings,
}: Pick<LaneReport, "message" | "findings"> & { code: string }): VNode {
  return (
    <div class="notice stack tight" data-tone="bad">
      <strong class="toned">{inWords(code)}</strong>
      {/* A rejection's message only sums up its findings. */}
      {!(code === "review.rejected" && findings.length > 0) && <p class="prose">{message}</p>}
      {findings.length > 0 && (
        <ul class="findings stack tight">
          {findings.map(({ file, line, message: finding }) => (
            <li>
              {file !== undefined && <code class="quiet">{line === undefined ? file : `${file}:${line}`}</code>}
              <p class="prose">{finding}</p>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}

export function CheckOutput({ output }: { output: string }): VNode {
  return (
    <section class="stack tight" aria-label="Check output">
      <h3>Check output</h3>
      <pre class="terminal" tabIndex={0}>
        {withoutTerminalCodes(output)}
      </pre>
    </section>
  );
}
