import { Client } from "@laneway/client";
import type { ComponentChildren, VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { News } from "../live/news.ts";
import { useLoad } from "../live/use-load.ts";
import { Loaded } from "../ui/loaded.tsx";
import { ConnectionContext, IdentityContext, ReachContext, useConnection, type Connection } from "./session.ts";
import { SignIn } from "./sign-in.tsx";
import { useToken } from "./use-token.ts";

/** The gateway is wherever this page came from, which may be under a proxy's prefix. */
const GATEWAY = location.origin + location.pathname.replace(/\/(console\/index\.html)?$/, "");
const TOKEN = /^[!-~]+$/;

function Identified({ children }: { children: ComponentChildren }): VNode {
  const { client } = useConnection();
  const load = useLoad(() => client.identity(), []);
  return <Loaded load={load}>{(identity) => <IdentityContext value={identity}>{children}</IdentityContext>}</Loaded>;
}

/** Shows its children once the gateway has accepted a token, and the sign-in form until then. */
export function SignedIn({ children }: { children: ComponentChildren }): VNode {
  const [token, setToken] = useToken();
  const [complaint, setComplaint] = useState<string>();
  const [isReached, onReach] = useState(true);

  const connection = useMemo((): Connection | null => {
    if (token === null || !TOKEN.test(token)) return null;
    function signOut(why?: string): void {
      setComplaint(why);
      setToken(null);
    }
    return { client: new Client({ url: GATEWAY, token }), news: new News(), onReach, signOut };
  }, [token]);

  if (connection === null) {
    const malformed = "That is not a token: a token has no spaces or accents. Copy it again.";
    return <SignIn complaint={token === null ? complaint : malformed} onToken={setToken} />;
  }
  return (
    <ConnectionContext key={token} value={connection}>
      <ReachContext value={isReached}>
        <Identified>{children}</Identified>
      </ReachContext>
    </ConnectionContext>
  );
}
