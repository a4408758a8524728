import { elementScroll, observeElementOffset, observeElementRect, Virtualizer } from "@tanstack/virtual-core";
import type { ComponentChildren, HTMLAttributes, RefObject, VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

/** A row that is marked. Each new object scrolls to it. */
export interface Cursor {
  index: number;
  align: "start" | "center" | "auto";
}

interface VirtualRowsProps {
  count: number;
  /** The height of a row that does not wrap. */
  rowPx: number;
  cursor?: Cursor | null;
  /** It starts at its end, and stays there as it grows, unless its reader has scrolled up. */
  followsEnd?: boolean;
  /** Given the topmost row in view, what stays on top of it. */
  pinned?: (index: number) => ComponentChildren;
  /** Of the element that scrolls. */
  attributes: HTMLAttributes<HTMLDivElement>;
  children: (index: number) => ComponentChildren;
}

/** A reader who is this near the end is taken along. */
const FOLLOW_PX = 40;
const SPARE_ROWS = 12;

type Rows = Virtualizer<HTMLDivElement, HTMLDivElement>;

function useVirtualizer(scroller: RefObject<HTMLDivElement | null>, count: number, rowPx: number): Rows {
  const [, redraw] = useState({});
  const options = {
    count,
    overscan: SPARE_ROWS,
    estimateSize: () => rowPx,
    getScrollElement: () => scroller.current,
    onChange: () => redraw({}),
    scrollToFn: elementScroll,
    observeElementRect,
    observeElementOffset,
  };
  const [rows] = useState((): Rows => new Virtualizer(options));
  rows.setOptions(options);
  useLayoutEffect(() => rows._didMount(), []);
  useLayoutEffect(() => rows._willUpdate());
  return rows;
}

/** A list of any length, of which only the rows in view are drawn. */
export function VirtualRows(props: VirtualRowsProps): VNode {
  const { count, rowPx, cursor, followsEnd = false, pinned, attributes, children } = props;
  const scroller = useRef<HTMLDivElement>(null);
  const rows = useVirtualizer(scroller, count, rowPx);
  const reader = useRef({ isAtEnd: true, top: 0 }).current;

  useLayoutEffect(() => {
    if (!cursor) return;
    reader.isAtEnd = false;
    rows.scrollToIndex(cursor.index, { align: cursor.align });
  }, [cursor]);

  useLayoutEffect(() => {
    const view = scroller.current;
    if (!followsEnd || view === null) return;
    // Growth moves the end away too, so only a move upwards means that the reader has left it.
    if (view.scrollTop < reader.top && !isNearEnd(view)) reader.isAtEnd = false;
    if (reader.isAtEnd) view.scrollTop = view.scrollHeight;
    reader.top = view.scrollTop;
  });

  const inView = rows.getVirtualItems();
  return (
    <div
      tabIndex={0}
      {...attributes}
      ref={scroller}
      onScroll={({ currentTarget }) => (reader.isAtEnd ||= isNearEnd(currentTarget))}
    >
      {pinned && <div class="pinned-row">{pinned(rows.range?.startIndex ?? 0)}</div>}
      <div class="virtual-rows" style={{ height: `${rows.getTotalSize()}px` }}>
        <div style={{ translate: `0 ${inView[0]?.start ?? 0}px` }}>
          {inView.map(({ index }) => (
            <div key={index} ref={rows.measureElement} data-index={index} data-marked={index === cursor?.index}>
              {children(index)}
            </div>
          ))}
        </div>
      </div>
    </div>
  );
}

function isNearEnd({ scrollHeight, scrollTop, clientHeight }: HTMLElement): boolean {
  return scrollHeight - scrollTop - clientHeight < FOLLOW_PX;
}
