import type { Finding } from "@laneway/domain";
import parseDiff, { type Change, type File } from "parse-diff";
import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { Empty } from "../ui/empty.tsx";
import { counted } from "../ui/figures.tsx";
import { withControlsShown } from "../ui/visible-text.ts";

/** Files start folded once this many lines are on the page. */
const OPEN_LINES = 1500;
/** The last line of a diff that was too large to store whole. */
const CUT = /\n\[\.\.\. cut\. (.*)\]\n$/;

const pathOf = (file: File): string => (file.deleted ? file.from : file.to) ?? "";
const sizeOf = (file: File): number => file.chunks.reduce((lines, chunk) => lines + chunk.changes.length, 0);

/** What happened to the file that its lines do not show. */
function remarksOn({ new: isNew, deleted, from, to, oldMode, newMode }: File): string {
  if (deleted) return "deleted";
  if (isNew) return newMode === "100644" ? "new" : `new, mode ${newMode}`;
  return [from !== to && `renamed from ${from}`, oldMode !== newMode && `mode ${oldMode} → ${newMode}`]
    .filter(Boolean)
    .join(", ");
}

function lineNumbers(change: Change): [before?: number, after?: number] {
  // "\ No newline at end of file" is not a line.
  if (change.content.startsWith("\\")) return [];
  if (change.type === "normal") return [change.ln1, change.ln2];
  return change.type === "add" ? [undefined, change.ln] : [change.ln];
}

function Line({ change, findings }: { change: Change; findings: Finding[] }): VNode {
  const [before, after] = lineNumbers(change);
  return (
    <>
      <tr class={change.type}>
        <td class="line">{before}</td>
        <td class="line">{after}</td>
        <td>{withControlsShown(change.content)}</td>
      </tr>
      {findings
        .filter(({ line }) => line !== undefined && line === after)
        .map(({ message }) => (
          <tr>
            <td colSpan={3} class="finding">
              <p class="notice prose" data-tone="bad">
                {message}
              </p>
            </td>
          </tr>
        ))}
    </>
  );
}

function FileDiff({ file, findings, startsOpen }: { file: File; findings: Finding[]; startsOpen: boolean }): VNode {
  const [isOpen, setOpen] = useState(startsOpen);
  return (
    <details class="file" open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <code>{withControlsShown(pathOf(file))}</code>{" "}
        <span class="quiet small">{withControlsShown(remarksOn(file))}</span>
        <span class="sums small">
          {findings.length > 0 && (
            <span class="badge" data-tone="bad">
              {counted(findings.length, "finding")}
            </span>
          )}
          <span class="toned" data-tone="good">
            +{file.additions}
          </span>
          <span class="toned" data-tone="bad">
            −{file.deletions}
          </span>
        </span>
      </summary>
      {file.chunks.length === 0 && (
        <p class="padded quiet">No lines to show: it is binary or empty, or only its name or mode changed.</p>
      )}
      {isOpen && (
        <table>
          {file.chunks.map(({ content, changes }) => (
            <tbody>
              <tr class="hunk">
                <td class="line" />
                <td class="line" />
                <td>{withControlsShown(content)}</td>
              </tr>
              {changes.map((change) => (
                <Line change={change} findings={findings} />
              ))}
            </tbody>
          ))}
        </table>
      )}
    </details>
  );
}

export function Diff({ text, findings }: { text: string; findings: Finding[] }): VNode {
  const files = useMemo(() => parseDiff(text.replace(CUT, "")), [text]);
  const [, advice] = CUT.exec(text) ?? [];
  if (files.length === 0)
    return (
      <Empty title="No change to show">A diff appears when a build ends with one, and stays until it is pruned.</Empty>
    );
  let lines = 0;
  return (
    <>
      {advice && (
        <p class="notice prose" data-tone="attention">
          <strong>This is only the start of the change.</strong> {advice}
        </p>
      )}
      {files.map((file) => {
        const startsOpen = lines + sizeOf(file) <= OPEN_LINES;
        if (startsOpen) lines += sizeOf(file);
        return (
          <FileDiff
            file={file}
            findings={findings.filter((each) => each.file === pathOf(file))}
            startsOpen={startsOpen}
          />
        );
      })}
    </>
  );
}
