import type { PatchFile, PatchLine, ReadPatch } from "@laneway/domain";
import type { VNode } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { Button } from "../ui/button.tsx";
import { counted } from "../ui/figures.tsx";
import { FindBox } from "../ui/find-box.tsx";
import { VirtualRows, type Cursor } from "../ui/virtual-rows.tsx";
import { DiffRow } from "./diff-row.tsx";
import { LineCounts, shownPath } from "./file-label.tsx";
import { FileList } from "./file-list.tsx";
import { fileNamed, type Note } from "./notes.ts";
import { lineNumbered, rowsOf, textOf, type Row } from "./rows.ts";
import { useSpots } from "./spot.tsx";

const ROW_PX = 20;
/** A few files are quicker to scroll through than to pick from a list. */
const MOST_FILES_UNLISTED = 3;
const STEP_OF_KEY: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };

export interface ChosenLine {
  path: string;
  line: PatchLine;
}

interface DiffProps {
  patch: ReadPatch;
  notes: readonly Note[];
  /** Null for a reader who may not correct the change. */
  onChoose: ((chosen: ChosenLine) => void) | null;
}

function Totals({ files }: { files: readonly PatchFile[] }): VNode {
  const added = files.reduce((sum, file) => sum + file.added, 0);
  const removed = files.reduce((sum, file) => sum + file.removed, 0);
  return (
    <span>
      <strong>{counted(new Set(files.map(({ path }) => path)).size, "file")}</strong>{" "}
      <LineCounts added={added} removed={removed} />
    </span>
  );
}

function pathAbove(row: Row | undefined): VNode | null {
  return row && row.type !== "heading" ? <code aria-hidden="true">{shownPath(row.file.path)}</code> : null;
}

export function Diff({ patch: { files, cuts }, notes, onChoose }: DiffProps): VNode {
  const frame = useRef<HTMLDivElement>(null);
  const [folded, setFolded] = useState<ReadonlySet<PatchFile>>(new Set());
  const [cursor, setCursor] = useState<Cursor | null>(null);
  const rows = useMemo(() => rowsOf(files, notes, folded), [files, JSON.stringify(notes), folded]);

  useSpots((spot) => {
    const file = fileNamed(files, spot.file);
    if (file === undefined) return;
    const line = lineNumbered(file, spot.line);
    const stillFolded = new Set([...folded].filter((other) => other !== file));
    const isWanted = (row: Row): boolean => (line ? row.type === "line" && row.line === line : row.file === file);
    setFolded(stillFolded);
    setCursor({ index: rowsOf(files, notes, stillFolded).findIndex(isWanted), align: line ? "center" : "start" });
    frame.current?.querySelector<HTMLElement>(".diff-rows")?.focus({ preventScroll: true });
    frame.current?.scrollIntoView({ block: "nearest" });
  });

  function toggle(file: PatchFile): void {
    const next = new Set(folded);
    if (!next.delete(file)) next.add(file);
    setFolded(next);
  }

  function actionAt(index: number): (() => void) | null {
    const row = rows[index];
    const andMark = (act: () => void) => () => {
      setCursor({ index, align: "auto" });
      act();
    };
    if (row?.type === "heading") return andMark(() => toggle(row.file));
    if (row?.type !== "line" || row.line.kind === "remark" || onChoose === null) return null;
    return andMark(() => onChoose({ path: row.file.path, line: row.line }));
  }

  function onKeyDown(event: KeyboardEvent): void {
    const step = STEP_OF_KEY[event.key];
    if (step === undefined && event.key !== "Enter") return;
    event.preventDefault();
    const at = cursor?.index ?? -1;
    if (step === undefined) actionAt(at)?.();
    else setCursor({ index: Math.min(rows.length - 1, Math.max(0, at + step)), align: "auto" });
  }

  function toggleAll(): void {
    setFolded(new Set(folded.size > 0 ? [] : files));
    setCursor({ index: 0, align: "start" });
  }

  const isListed = files.length > MOST_FILES_UNLISTED;
  return (
    <>
      {cuts.map((advice) => (
        <p class="notice prose" data-tone="attention">
          <strong>This change is too large to show in full.</strong> {advice}
        </p>
      ))}
      <div class="diff" ref={frame}>
        <div class="toolbar row spread">
          <Totals files={files} />
          <span class="row">
            {isListed && (
              <Button look="slim" onClick={toggleAll}>
                {folded.size > 0 ? "Unfold all" : "Fold all"}
              </Button>
            )}
            <FindBox
              label="Find in the diff"
              count={rows.length}
              textOf={(index) => (rows[index] ? textOf(rows[index]) : "")}
              cursor={cursor}
              onFound={setCursor}
            />
          </span>
        </div>
        <div class="panes">
          {isListed && <FileList files={files} />}
          <VirtualRows
            count={rows.length}
            rowPx={ROW_PX}
            cursor={cursor}
            pinned={(index) => pathAbove(rows[index])}
            attributes={{ class: "diff-rows", role: "group", "aria-label": "Diff", onKeyDown }}
          >
            {(index) => {
              const row = rows[index];
              return row && <DiffRow row={row} isFolded={folded.has(row.file)} onUse={actionAt(index)} />;
            }}
          </VirtualRows>
        </div>
      </div>
      {onChoose && <p class="quiet small">To correct a line, click its number, or use the arrow keys and Enter.</p>}
    </>
  );
}
