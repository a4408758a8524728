import type { VNode } from "preact";
import { counted } from "../ui/figures.tsx";
import { Icon } from "../ui/icon.tsx";
import { Prose } from "../ui/prose.tsx";
import { withControlsShown } from "../ui/visible-text.ts";
import { LineCounts, remarksOn, shownPath } from "./file-label.tsx";
import type { Row } from "./rows.ts";

interface DiffRowProps<Type extends Row["type"] = Row["type"]> {
  row: Extract<Row, { type: Type }>;
  isFolded: boolean;
  /** Null for a row that a click does nothing to. */
  onUse: (() => void) | null;
}

// The keyboard reaches rows through the list's cursor, so their buttons are no tab stops.

function Heading({ row: { file, notes }, isFolded, onUse }: DiffRowProps<"heading">): VNode {
  return (
    <button class="file-heading" tabIndex={-1} aria-expanded={!isFolded} onClick={() => onUse?.()}>
      <Icon name={isFolded ? "folded" : "unfolded"} />
      <span>
        <code>{shownPath(file.path)}</code> <span class="quiet small">{remarksOn(file)}</span>
      </span>
      {notes > 0 && (
        <span class="badge" data-tone="attention">
          {counted(notes, "note")}
        </span>
      )}
      <LineCounts {...file} />
    </button>
  );
}

function Line({ row: { line, text, isContinued }, onUse }: DiffRowProps<"line">): VNode {
  const numbers = !isContinued && (
    <>
      <span>{line.before}</span>
      <span>{line.after}</span>
    </>
  );
  return (
    <div class={`line ${line.kind}`}>
      {onUse ? (
        <button class="numbers" tabIndex={-1} aria-label={`Correct line ${line.after ?? line.before}`} onClick={onUse}>
          {numbers}
        </button>
      ) : (
        <span class="numbers">{numbers}</span>
      )}
      <span class="content">{withControlsShown(text)}</span>
    </div>
  );
}

export function DiffRow({ row, ...rest }: DiffRowProps): VNode {
  switch (row.type) {
    case "heading":
      return <Heading row={row} {...rest} />;
    case "line":
      return <Line row={row} {...rest} />;
    case "remark":
      return <p class="aside quiet">{row.text}</p>;
    case "note": {
      const { line, message, tone } = row.note;
      const isAstray = line !== undefined && !row.isBesideLine;
      return (
        <div class="aside">
          <div class="notice" data-tone={tone}>
            <Prose text={isAstray ? `Line ${line}, which has not changed: ${message}` : message} />
          </div>
        </div>
      );
    }
  }
}
