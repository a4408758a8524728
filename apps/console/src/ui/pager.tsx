import type { VNode } from "preact";
import { amendPlace, currentPlace } from "../place.ts";
import { Button } from "./button.tsx";
import { count } from "./figures.tsx";

export interface Paged<Item> {
  items: Item[];
  page: number;
  pages: number;
  /** Such as "101–200 of 5,000". */
  range: string;
}

/** The page that the address asks for, or the nearest that there is. However long a list, only this much is drawn. */
export function paged<Item>(all: Item[], size: number): Paged<Item> {
  const pages = Math.max(1, Math.ceil(all.length / size));
  const page = Math.min(pages, Math.max(1, Number.parseInt(currentPlace().query.get("page") ?? "") || 1));
  const skipped = (page - 1) * size;
  const items = all.slice(skipped, skipped + size);
  return {
    items,
    page,
    pages,
    range: `${count(skipped + 1)}–${count(skipped + items.length)} of ${count(all.length)}`,
  };
}

export function Pager({ of: { page, pages, range } }: { of: Paged<unknown> }): VNode | null {
  if (pages === 1) return null;
  function turnTo(to: number, { currentTarget }: MouseEvent): void {
    amendPlace({ page: to });
    if (currentTarget instanceof Element) currentTarget.closest("section")?.scrollIntoView();
  }
  const turn = (label: string, to: number): VNode => (
    <Button isOff={to < 1 || to > pages || to === page} onClick={(event) => turnTo(to, event)}>
      {label}
    </Button>
  );
  return (
    <nav class="pager row spread" aria-label="Pages">
      <span class="quiet small">{range}</span>
      <span class="row">
        {turn("First", 1)}
        {turn("Previous", page - 1)}
        {turn("Next", page + 1)}
        {turn("Last", pages)}
      </span>
    </nav>
  );
}
