import { useLayoutEffect, useState } from "preact/hooks";
import { currentPlace, linkHere } from "../place.ts";
import { recall, remember } from "./remembered.ts";

/** A sign-in link has its token in the fragment, which no server sees. It leaves the address bar at once. */
function takeLinkedToken(): string | null {
  const token = currentPlace().query.get("token");
  if (token === null) return null;
  history.replaceState(null, "", linkHere({ token: undefined }));
  remember("token", token);
  return token;
}

/** One token for all of this browser's tabs. */
export function useToken(): [string | null, (token: string | null) => void] {
  const [token, setToken] = useState(() => takeLinkedToken() ?? recall("token"));

  useLayoutEffect(() => {
    const onLink = (): void => {
      const linked = takeLinkedToken();
      if (linked !== null) setToken(linked);
    };
    const onOtherTab = (): void => setToken(recall("token"));
    addEventListener("hashchange", onLink);
    addEventListener("storage", onOtherTab);
    return () => {
      removeEventListener("hashchange", onLink);
      removeEventListener("storage", onOtherTab);
    };
  }, []);

  function change(next: string | null): void {
    remember("token", next);
    setToken(next);
  }
  return [token, change];
}
