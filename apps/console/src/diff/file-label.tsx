import type { FileCounts, PatchFile } from "@laneway/domain";
import type { VNode } from "preact";
import { count } from "../ui/figures.tsx";
import { withControlsShown } from "../ui/visible-text.ts";

/** In a path, a line break or a tab must show too. */
export function shownPath(path: string): string {
  return withControlsShown(path).replaceAll("\n", "␊").replaceAll("\t", "␉");
}

/** What happened to the file that its lines do not show. */
export function remarksOn({ renamedFrom, oldMode, newMode, isCut }: PatchFile): string {
  const remarks = [renamedFrom !== null && `renamed from ${shownPath(renamedFrom)}`, isCut && "not shown in full"];
  if (newMode === null) remarks.unshift("deleted");
  else if (oldMode === null) remarks.unshift(newMode === "100644" ? "new" : `new, mode ${newMode}`);
  else if (oldMode !== newMode) remarks.unshift(`mode ${oldMode} → ${newMode}`);
  return remarks.filter(Boolean).join(", ");
}

export function LineCounts({ added, removed }: Omit<FileCounts, "path">): VNode {
  return (
    <span class="line-counts small">
      <span class="toned" data-tone="good">
        +{count(added)}
      </span>{" "}
      <span class="toned" data-tone="bad">
        −{count(removed)}
      </span>
    </span>
  );
}
