import { readState, type Receiver } from "@laneway/api";
import { Refusal, SignInClient } from "@laneway/client";
import { GATEWAY } from "./gateway.ts";

// A sign-in leaves this page for the provider's, and comes back. Meanwhile these wait in the tab's own storage.
const VERIFIER = "laneway.sign-in.verifier";
const PLACE = "laneway.sign-in.place";

/** What the provider has sent the browser back with, and whom that is for. */
export interface ProviderAnswer {
  query: string;
  receiver: Receiver;
}

export async function leaveForProvider(): Promise<void> {
  const { url, verifier } = await new SignInClient(GATEWAY).start("console");
  sessionStorage.setItem(VERIFIER, verifier);
  sessionStorage.setItem(PLACE, location.hash);
  location.assign(url);
}

/** It leaves the address bar, and the history, at once. */
export function takeProviderAnswer(): ProviderAnswer | null {
  const query = location.search.slice(1);
  const state = readState(new URLSearchParams(query).get("state") ?? "");
  if (state === null) return null;
  history.replaceState(null, "", location.pathname);
  return { query, receiver: state.receiver };
}

/** Returns the token, and goes back to the page that the person had asked for. */
export async function finishSignIn({ query }: ProviderAnswer): Promise<string> {
  const verifier = sessionStorage.getItem(VERIFIER);
  // Otherwise a link could sign its reader in as whoever sent it.
  if (verifier === null) {
    const reason = {
      code: "sign_in.failed",
      message: "That sign-in was not begun in this tab.",
      action: "Sign in again.",
    };
    throw new Refusal("unauthenticated", reason);
  }
  history.replaceState(null, "", location.pathname + (sessionStorage.getItem(PLACE) ?? ""));
  sessionStorage.removeItem(VERIFIER);
  sessionStorage.removeItem(PLACE);
  return (await new SignInClient(GATEWAY).finish({ verifier }, query)).token;
}

export function complaintAbout(error: unknown): string {
  return error instanceof Refusal ? `${error.message} ${error.action}` : `The sign-in has failed: ${String(error)}`;
}
