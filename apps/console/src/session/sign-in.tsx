import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { useTitle } from "../ui/page-heading.tsx";
import { ProviderButton, useIssuer } from "./provider-button.tsx";

interface Props {
  complaint?: string;
  onToken: (token: string) => void;
  onFailure: (complaint: string) => void;
}

export function SignIn({ complaint, onToken, onFailure }: Props): VNode {
  const issuer = useIssuer();
  const [token, setToken] = useState("");
  useTitle("Sign in");

  function submit(event: Event): void {
    event.preventDefault();
    onToken(token.trim());
  }

  return (
    <main class="sign-in">
      <form class="card padded stack" onSubmit={submit}>
        <img src="console/icon.svg" alt="" width="44" height="44" />
        <h1>Sign in to Laneway</h1>
        {issuer && <ProviderButton issuer={issuer} onFailure={onFailure} />}
        <label class="field">
          {issuer ? "Or with a token" : "Token"}
          <input
            type="password"
            autocomplete="current-password"
            required
            autofocus
            value={token}
            onInput={(event) => setToken(event.currentTarget.value)}
          />
        </label>
        {complaint && (
          <p class="notice" data-tone="bad" role="alert">
            {complaint}
          </p>
        )}
        <button class={issuer ? "button" : "button primary"}>Sign in</button>
        <p class="quiet small">
          On your own machine, <code>laneway up</code> prints a link that signs you in. For a shared gateway, an admin
          makes you a token with <code>laneway token create</code>.
        </p>
      </form>
    </main>
  );
}
