import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { useTitle } from "../ui/page-heading.tsx";
import { complaintAbout, finishSignIn, type ProviderAnswer } from "./provider-trip.ts";

interface Props {
  answer: ProviderAnswer;
  onToken: (token: string) => void;
  onFailure: (complaint: string) => void;
}

function CodeToPaste({ code }: { code: string }): VNode {
  return (
    <>
      <h1>Finish in your terminal</h1>
      <label class="field">
        <span>
          Paste this into <code>laneway login</code>
        </span>
        <textarea class="mono" rows={7} readOnly value={code} onFocus={(event) => event.currentTarget.select()} />
      </label>
      <p class="notice" data-tone="attention">
        Give it to nobody. If someone else sent you here, close this tab: the code would let them act as you.
      </p>
    </>
  );
}

/** The provider knows only this page's address, so the answers for `laneway login` come here too. */
export function BackFromProvider({ answer, onToken, onFailure }: Props): VNode {
  const { receiver, query } = answer;
  useTitle("Signing in");
  useEffect(() => {
    if (receiver === "console")
      finishSignIn(answer).then(onToken, (error: unknown) => onFailure(complaintAbout(error)));
    else if (receiver !== "paste") location.replace(`http://127.0.0.1:${receiver}/?${query}`);
  }, [answer]);

  return (
    <main class="sign-in">
      <div class="card padded stack">
        <img src="console/icon.svg" alt="" width="44" height="44" />
        {receiver === "paste" ? <CodeToPaste code={query} /> : <h1>Signing you in…</h1>}
      </div>
    </main>
  );
}
