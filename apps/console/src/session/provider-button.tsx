import { SignInClient } from "@laneway/client";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { GATEWAY } from "./gateway.ts";
import { complaintAbout, leaveForProvider } from "./provider-trip.ts";

/** Null until the gateway has named a provider. If it cannot be asked, the form still takes a token. */
export function useIssuer(): string | null {
  const [issuer, setIssuer] = useState<string | null>(null);
  useEffect(() => {
    new SignInClient(GATEWAY).issuer().then(setIssuer, () => setIssuer(null));
  }, []);
  return issuer;
}

export function ProviderButton({
  issuer,
  onFailure,
}: {
  issuer: string;
  onFailure: (complaint: string) => void;
}): VNode {
  const leave = (): void => void leaveForProvider().catch((error: unknown) => onFailure(complaintAbout(error)));
  return (
    <button type="button" class="button primary provider" onClick={leave}>
      Continue with {new URL(issuer).hostname}
    </button>
  );
}
