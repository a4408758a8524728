import type { VNode } from "preact";
import { count } from "./figures.tsx";

const MOST_CHIPS = 40;

export function More({ total, shown }: { total: number; shown: number }): VNode | null {
  return total > shown ? <span class="quiet small">and {count(total - shown)} more</span> : null;
}

interface ChipsProps {
  items: readonly string[];
  linkOf?: (item: string) => string;
  most?: number;
}

export function Chips({ items, linkOf, most = MOST_CHIPS }: ChipsProps): VNode {
  return (
    <span class="chips">
      {items.slice(0, most).map((item) =>
        linkOf ? (
          <a class="chip" href={linkOf(item)}>
            {item}
          </a>
        ) : (
          <span class="chip">{item}</span>
        ),
      )}
      <More total={items.length} shown={most} />
    </span>
  );
}
