import type { LaneReport, VerdictReport } from "@laneway/client";
import type { PatchFile } from "@laneway/domain";
import type { VNode } from "preact";
import { fileNamed } from "../diff/notes.ts";
import { SpotLink, type Spot } from "../diff/spot.tsx";
import { Prose } from "../ui/prose.tsx";
import { codeInWords, type Tone } from "../ui/status.tsx";
import { withoutTerminalCodes } from "../ui/visible-text.ts";

/** What a judge has said, or why a lane has failed. */
export type Word = Omit<VerdictReport, "round" | "commit">;

const TONES: Record<string, Tone> = { accepted: "good", refused: "bad", doubted: "attention" };
const ACCEPTANCES: Record<string, string> = {
  agent: "Review accepted",
  person: "Approved by a person",
  check: "Checks passed",
  forge: "Merged",
};

export function wordOfFailure({ code, message, findings, output }: LaneReport): Word {
  return { judge: "lane", seat: null, result: "refused", code, message, findings, output, files: [] };
}

function titleOf({ judge, seat, result, code }: Word): string {
  if (seat !== null) return `Reviewer ${seat} ${result === "accepted" ? "accepted" : "rejected"}`;
  if (judge === "forge" && code === "review.rejected") return "Changes asked for on the pull request";
  return code === null ? (ACCEPTANCES[judge] ?? "Accepted") : codeInWords(code);
}

function toneOf({ result, code }: Word): Tone {
  return code === "agent.blocked" ? "attention" : (TONES[result] ?? "idle");
}

/** A reviewer that is a command has no name but its seat, which the title gives. */
function withoutSeat(text: string): string {
  return text.replace(/^reviewer \d+([,:] )?/, "");
}

/** It is a link if the diff on the page has that file. */
function Location({ file, line, inDiff }: Spot & { inDiff: readonly PatchFile[] }): VNode {
  const path = fileNamed(inDiff, file)?.path;
  const text = withoutTerminalCodes(`${path ?? file}${line === undefined ? "" : `:${line}`}`);
  if (path === undefined) return <code class="quiet">{text}</code>;
  return (
    <SpotLink file={path} line={line}>
      <code>{text}</code>
    </SpotLink>
  );
}

export function Verdict({ word, inDiff = [] }: { word: Word; inDiff?: readonly PatchFile[] }): VNode {
  const { code, message, findings, files } = word;
  // A rejection's message only sums up its findings.
  const isSummedUp = code === "review.rejected" && findings.length > 0;
  const reviewer = withoutSeat(findings[0]?.reviewer ?? "");
  return (
    <div class="notice stack tight" data-tone={toneOf(word)}>
      <p>
        <strong class="toned">{titleOf(word)}</strong> {reviewer && <span class="quiet small">{reviewer}</span>}
      </p>
      {message && !isSummedUp && <Prose text={withoutSeat(message)} look="bounded" />}
      {findings.length + files.length > 0 && (
        <ul class="findings stack tight">
          {files.map((file) => (
            <li>
              <Location file={file} inDiff={inDiff} />
            </li>
          ))}
          {findings.map(({ file, line, message: finding }) => (
            <li>
              {file !== undefined && <Location file={file} line={line} inDiff={inDiff} />}
              <Prose text={finding} />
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
