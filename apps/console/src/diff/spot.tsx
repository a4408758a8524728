import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { currentPlace, linkHere } from "../place.ts";

/** A file of the diff on this page, or one of its lines. It is part of the address. */
export interface Spot {
  file: string;
  line?: number | undefined;
}

/** A link that is used twice changes no address the second time, so it speaks to the diff itself. */
const spotLinks = new EventTarget();

export function SpotLink({ file, line, children }: Spot & { children: ComponentChildren }): VNode {
  const href = linkHere({ file, line });
  function show(event: MouseEvent): void {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    history.replaceState(null, "", href);
    spotLinks.dispatchEvent(new Event("show"));
  }
  return (
    <a href={href} onClick={show}>
      {children}
    </a>
  );
}

/** Calls `show` for the spot that the page was opened at, and for each link to one that is used. */
export function useSpots(show: (spot: Spot) => void): void {
  function showCurrent(): void {
    const { query } = currentPlace();
    const file = query.get("file");
    if (file !== null) show({ file, line: Number(query.get("line")) || undefined });
  }
  useLayoutEffect(showCurrent, []);
  useLayoutEffect(() => {
    spotLinks.addEventListener("show", showCurrent);
    return () => spotLinks.removeEventListener("show", showCurrent);
  });
}
