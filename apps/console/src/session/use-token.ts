import { Client, isUnavailable } from "@laneway/client";
import { useLayoutEffect, useState } from "preact/hooks";
import { currentPlace, linkHere } from "../place.ts";
import { GATEWAY } from "./gateway.ts";
import { recall, remember } from "./remembered.ts";

/** A sign-in link has its token in the fragment, which no server sees. It leaves the address bar at once. */
function takeLinkedToken(): string | null {
  const token = currentPlace().query.get("token");
  if (token === null) return null;
  history.replaceState(null, "", linkHere({ token: undefined }));
  return token;
}

/** An outage says nothing against a token. */
async function isRefused(token: string): Promise<boolean> {
  try {
    await new Client({ url: GATEWAY, token }).identity();
    return false;
  } catch (error) {
    return !isUnavailable(error);
  }
}

/** One token for all of this browser's tabs. */
export function useToken(): [string | null, (token: string | null) => void] {
  const [token, setToken] = useState(() => recall("token"));

  useLayoutEffect(() => {
    const onLink = (): void => {
      const linked = takeLinkedToken();
      if (linked === null) return;
      if (recall("token") === null) return change(linked);
      // A link from an earlier start of the local stack must not end a session that is good.
      void isRefused(linked).then((refused) => refused || change(linked));
    };
    onLink();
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
