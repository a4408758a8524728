import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

const TALLEST = 560;
/** Down to this size the text can still be read, so a drawing is shrunk to fit without being asked. */
const LEGIBLE = 0.75;

/** Holds a drawing of this size, which either fits or scrolls. */
export function Canvas({
  width,
  height,
  children,
}: {
  width: number;
  height: number;
  children: ComponentChildren;
}): VNode {
  const frame = useRef<HTMLDivElement>(null);
  const [room, setRoom] = useState(width);
  const [showsWhole, setShowsWhole] = useState(false);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => entry && setRoom(Math.floor(entry.contentRect.width)));
    if (frame.current) observer.observe(frame.current);
    return () => observer.disconnect();
  }, []);
  const fit = Math.min(1, room / width, TALLEST / height);
  const zoom = showsWhole || fit >= LEGIBLE ? fit : LEGIBLE;

  return (
    <div class="graph">
      <div class="frame" ref={frame}>
        <div class="drawing" style={{ width: `${width}px`, height: `${height}px`, zoom }}>
          {children}
        </div>
      </div>
      {fit < LEGIBLE && (
        <div class="pager row end">
          <button class="button" onClick={() => setShowsWhole(!showsWhole)}>
            {showsWhole ? "Zoom in" : "Show the whole"}
          </button>
        </div>
      )}
    </div>
  );
}
