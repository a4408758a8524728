/**
 * An act often removes the button that was used for it, and a browser then drops the focus to the top of the page.
 * This hands it to the nearest thing around that button which is still there.
 */
export function keepFocus(): void {
  let path: EventTarget[] = [];
  document.addEventListener("focusin", (event) => (path = event.composedPath()));

  new MutationObserver(() => {
    const [focused] = path;
    if (!(focused instanceof Node) || focused.isConnected || document.activeElement !== document.body) return;
    const heir = path.find((each): each is HTMLElement => each instanceof HTMLElement && isShown(each));
    if (heir === undefined) return;
    if (heir.tabIndex < 0) heir.tabIndex = -1;
    heir.focus({ preventScroll: true });
  }).observe(document.body, { childList: true, subtree: true });
}

function isShown(element: HTMLElement): boolean {
  return element.isConnected && element.checkVisibility();
}
