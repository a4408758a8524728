import { useEffect, useState } from "preact/hooks";
import { useIdentity } from "../session/session.ts";

/** Text that a person has typed and not yet sent. */
export interface Draft {
  text: string;
  set: (text: string) => void;
}

const PREFIX = "laneway.draft.";

const drafts = new Map<string, string>();
const readers = new Set<() => void>();

// A draft may hold a plan's secrets, so it goes into the tab's storage, which ends with the tab. A browser may refuse
// that storage, or find it full. The draft then lasts until a reload.
function withStorage<Result>(use: (storage: Storage) => Result): Result | undefined {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}

function write(key: string, text: string): void {
  drafts.set(key, text);
  withStorage((storage) => {
    storage.removeItem(key);
    if (text !== "") storage.setItem(key, text);
  });
  for (const redraw of readers) redraw();
}

/** It outlives its field, a reload and the Back button. Fields with the same `name` share it. */
export function useDraft(name: string): Draft {
  const key = `${PREFIX}${useIdentity().name}.${name}`;
  const read = (): string => drafts.get(key) ?? withStorage((storage) => storage.getItem(key)) ?? "";
  const [, setShown] = useState(read);
  useEffect(() => {
    const redraw = (): void => setShown(read());
    readers.add(redraw);
    return () => readers.delete(redraw);
  }, [key]);
  return {
    text: read(),
    set(text) {
      write(key, text);
      setShown(text);
    },
  };
}

export function forgetDrafts(): void {
  drafts.clear();
  withStorage((storage) => {
    for (const key of Object.keys(storage)) if (key.startsWith(PREFIX)) storage.removeItem(key);
  });
}
