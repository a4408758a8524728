import { Client, isUnavailable } from "@laneway/client";
import type { ComponentChildren, VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { News } from "../live/news.ts";
import { useLoad } from "../live/use-load.ts";
import { Loaded } from "../ui/loaded.tsx";
import { BackFromProvider } from "./back-from-provider.tsx";
import { GATEWAY } from "./gateway.ts";
import { takeProviderAnswer } from "./provider-trip.ts";
import { ConnectionContext, IdentityContext, ReachContext, useConnection, type Connection } from "./session.ts";
import { SignIn } from "./sign-in.tsx";
import { useToken } from "./use-token.ts";

const TOKEN = /^[!-~]+$/;
const NOT_TOLD =
  "This browser has forgotten you, but the gateway could not be told. A sign-in lasts there until it expires.";

function Identified({ children }: { children: ComponentChildren }): VNode {
  const { client } = useConnection();
  const load = useLoad(() => client.identity(), []);
  return <Loaded load={load}>{(identity) => <IdentityContext value={identity}>{children}</IdentityContext>}</Loaded>;
}

/** Shows its children once the gateway has accepted a token, and the sign-in form until then. */
export function SignedIn({ children }: { children: ComponentChildren }): VNode {
  const [token, setToken] = useToken();
  const [complaint, setComplaint] = useState<string>();
  const [answer, setAnswer] = useState(takeProviderAnswer);
  const [isReached, onReach] = useState(true);

  const connection = useMemo((): Connection | null => {
    if (token === null || !TOKEN.test(token)) return null;
    const client = new Client({ url: GATEWAY, token });
    function signOut(why?: string): void {
      if (why === undefined)
        client.call("signOut", {}).catch((error: unknown) => isUnavailable(error) && setComplaint(NOT_TOLD));
      setComplaint(why);
      setToken(null);
    }
    return { client, news: new News(), onReach, signOut };
  }, [token]);

  if (answer !== null) {
    const finish = (signedIn: string | null, why?: string): void => {
      if (signedIn !== null) setToken(signedIn);
      setComplaint(why);
      setAnswer(null);
    };
    return <BackFromProvider answer={answer} onToken={finish} onFailure={(why) => finish(null, why)} />;
  }
  if (connection === null) {
    const malformed = "That is not a token: a token has no spaces or accents. Copy it again.";
    return <SignIn complaint={token === null ? complaint : malformed} onToken={setToken} onFailure={setComplaint} />;
  }
  return (
    <ConnectionContext key={token} value={connection}>
      <ReachContext value={isReached}>
        <Identified>{children}</Identified>
      </ReachContext>
    </ConnectionContext>
  );
}
