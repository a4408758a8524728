import type { PatchFile } from "@laneway/domain";
import type { VNode } from "preact";
import { VirtualRows } from "../ui/virtual-rows.tsx";
import { LineCounts, shownPath } from "./file-label.tsx";
import { SpotLink } from "./spot.tsx";

const ROW_PX = 28;

function Entry({ file }: { file: PatchFile }): VNode {
  const path = shownPath(file.path);
  const nameStart = path.lastIndexOf("/") + 1;
  return (
    <SpotLink file={file.path}>
      <span class="clipped" title={path}>
        {path.slice(nameStart)} <span class="quiet small">{path.slice(0, nameStart)}</span>
      </span>
      <LineCounts {...file} />
    </SpotLink>
  );
}

export function FileList({ files }: { files: readonly PatchFile[] }): VNode {
  const attributes = { class: "file-list", role: "navigation", "aria-label": "Files", tabIndex: -1 } as const;
  return (
    <VirtualRows count={files.length} rowPx={ROW_PX} attributes={attributes}>
      {(index) => files[index] && <Entry file={files[index]} />}
    </VirtualRows>
  );
}
