import { useRef, useState } from "preact/hooks";

export interface Pinned<Version> {
  version: Version;
  isOutdated: boolean;
  catchUp: () => void;
}

/** Follows `latest` until `isHeld` is first true. From then on it moves only when its reader asks. */
export function usePinned<Version>(latest: Version, isHeld: boolean): Pinned<Version> {
  const pin = useRef<{ version: Version } | null>(null);
  const [, redraw] = useState({});
  if (isHeld) pin.current ??= { version: latest };
  const { version } = pin.current ?? { version: latest };
  return {
    version,
    isOutdated: version !== latest,
    catchUp() {
      pin.current = null;
      redraw({});
    },
  };
}
